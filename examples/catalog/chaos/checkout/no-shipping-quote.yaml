# yaml-language-server: $schema=../../../../docs/experiment.schema.json
version: 1
description: An order must go through without a quote for delivery.
target: { service: checkout, dependency: shipping }
fault: partition

apiVersion: v2
name: faultline
description: Lets Faultline run drills in the namespaces that you name
type: application
version: 0.1.0

const express = require('express');
const promBundle = require('express-prom-bundle');
const serve = require('./serve');

serve(express().use(promBundle()));

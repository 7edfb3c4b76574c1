const express = require('express');
const serve = require('./serve');

serve(express());

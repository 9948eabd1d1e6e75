#!/usr/bin/env node
// The npm package's command. It runs the program that the package carries for this system.
'use strict';

const { spawnSync } = require('node:child_process');
const path = require('node:path');

const programs = {
  'linux x64': 'linux-x86_64/commitgate',
  'linux arm64': 'linux-arm64/commitgate',
  'darwin arm64': 'macos-arm64/commitgate',
  'darwin x64': 'macos-x86_64/commitgate',
  'win32 x64': 'windows-x86_64/commitgate.exe',
  'win32 arm64': 'windows-x86_64/commitgate.exe',
};

/**
 * @param {string} why
 * @returns {never}
 */
function fail(why) {
  console.error(`commitgate: error: ${why}`);
  process.exit(2);
}

const system = `${process.platform} ${process.arch}`;
if (!(system in programs)) fail(`this package has no program for ${system}; build it from source`);

// The program gets Ctrl-C too, and decides what it means.
process.on('SIGINT', () => {});
const run = spawnSync(path.join(__dirname, programs[system]), process.argv.slice(2), { stdio: 'inherit' });
if (run.error) fail(run.error.message);
if (run.signal) fail(`stopped by ${run.signal}`);
process.exit(run.status);

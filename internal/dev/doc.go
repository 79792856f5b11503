// Package dev holds what only the project's developers run: benchmarks, planted
// mistakes, tests of the manual and helpers for tests. No program that ships
// imports it.
package dev

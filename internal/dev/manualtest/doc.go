// Package manualtest holds the tests of the README and the manual. It exports
// nothing.
//
// A fenced block tagged "sh" is run. The blocks of a page run in order in a
// fresh folder that holds a synthetic data/, with both programs on PATH, and
// each command must succeed. What cannot run there is tagged "console" or "text".
//
// A block tagged "sh clone" runs in a copy of the module, and may edit and build
// it. Those run only with BOATPARITY_SLOW=1.
package manualtest

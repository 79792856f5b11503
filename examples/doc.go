// Package examples holds pipelines that parity checks through a parity.toml,
// and workflows to copy. Its tests run them.
package examples

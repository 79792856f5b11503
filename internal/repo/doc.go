// Package repo groups the packages that deal with a BoatraceCSV checkout on
// disk: opening it, finding which days and months it has, and collecting the
// problems found in its files. They compute no features, and import only
// boatrace, internal/shared and internal/base.
package repo

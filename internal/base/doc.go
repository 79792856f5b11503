// Package base groups the general-purpose packages: atomic files, ordered
// parallel work, CSV scanning, text for terminals. A package belongs here if it
// knows nothing of boat racing or of comparing two programs. These packages
// import no other group of this module.
package base

package input

import "github.com/boatparity/boatparity/boatrace"

// MaxTrainingRows limits a day's training rows. A real day has about 1,000, but
// a race that is repeated in both the race cards and the results multiplies its
// rows.
const MaxTrainingRows = 500_000

// TooManyTrainingRows reports that a day is past [MaxTrainingRows], and returns that error.
func TooManyTrainingRows(repo boatrace.Repository, day boatrace.Day) error {
	file := File{Name: boatrace.Results.Path(day), report: repo.Report}
	file.Addf(boatrace.OverLimit, Place{}, "races repeated here and in the race cards give more than the limit of %d training rows", MaxTrainingRows)
	return file.Close()
}

package input

import "github.com/boatparity/boatparity/boatrace"

// MaxTrainingRows bounds a day's training rows, of which a real one has about
// 1,000. A race that is repeated in both its files multiplies them.
const MaxTrainingRows = 500_000

// TooManyTrainingRows reports that a day is past [MaxTrainingRows], and returns that error.
func TooManyTrainingRows(repo boatrace.Repository, day boatrace.Day) error {
	file := File{Name: boatrace.Results.Path(day), report: repo.Report}
	file.Addf(boatrace.OverLimit, Place{}, "races repeated here and in the race cards give more than the limit of %d training rows", MaxTrainingRows)
	return file.Close()
}

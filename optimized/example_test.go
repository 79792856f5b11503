package optimized_test

import (
	"context"
	"fmt"
	"log"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/optimized"
	"github.com/boatparity/boatparity/synth"
)

func ExampleWalk() {
	source, err := synth.New(synth.Options{})
	if err != nil {
		log.Fatal(err)
	}
	repo := boatrace.Repository{Files: source.FS()} // or os.DirFS(checkout)
	month, _ := boatrace.ParseMonth("2026-05")

	fc, err := optimized.NewFeatureContext(repo, boatrace.Current, month.TrainingWindow())
	if err != nil {
		log.Fatal(err)
	}
	days := 0
	err = optimized.Walk(context.Background(), fc, fc.TrainingRows, func(boatrace.Day, []boatrace.TrainingRow) error {
		days++
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(days, "days from", fc.Counts().RaceCards, "race-card files")

	_, err = fc.Features(month.First())
	fmt.Println(err)
	// Output:
	// 181 days from 271 race-card files
	// day 2026-05-01 is outside this context's window 2025-11-01..2026-04-30
}

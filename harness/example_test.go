package harness_test

import (
	"context"
	"fmt"
	"log"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/synth"
)

func ExampleCheck() {
	repo, err := synth.New(synth.Options{Days: 20})
	if err != nil {
		log.Fatal(err)
	}
	report, err := harness.Check(context.Background(), harness.Legacy(), harness.Optimized(), harness.Options{
		Repo:   boatrace.Repository{Files: repo.FS()}, // or os.DirFS of a checkout
		Window: repo.Window(),
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Summary)
	// Output: equal: both sides give the same bytes
}

package synth_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/synth"
)

func Example() {
	repository, err := synth.New(synth.Options{Seed: 7, Days: 100})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("days:", repository.Days())
	fmt.Println("worth checking:", repository.Window())

	titles, err := fs.ReadFile(repository.FS(), boatrace.Titles.Path(repository.Window().Last))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", titles)
	// Output:
	// days: 2026-01-30..2026-05-09
	// worth checking: 2026-05-06..2026-05-09
	// レースコード,グレード
	// 202605090301,IP
	// 202605090302,IP
	// 202605091201,IP
	// 202605091202,IP
	// 202605092401,G3
	// 202605092402,G3
}

package coverage

import (
	"fmt"
	"io/fs"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// Collapsed reports whether a count of races or samples is below 70% of an
// earlier one, so that data has probably been lost. Consecutive training windows
// share five months of six, so even a month without any race leaves 83%.
func Collapsed(count, before int) bool { return count*100 < before*70 }

// Starved returns the stadiums that were fitted before and have fallen back to
// equal weights for a collapse of their samples. One that slipped just below the
// minimum for a fit is not among them.
func Starved(fit, before *weightsfile.File) []boatrace.Stadium {
	return slices.DeleteFunc(fit.Fallbacks(), func(stadium boatrace.Stadium) bool {
		old := before.Stadium(stadium)
		return old == nil || old.Fallback || !Collapsed(fit.Stadium(stadium).Samples, old.Samples)
	})
}

// CheckRefit refuses a fit that has lost much of the data of the published file
// that it is to replace. An absent or damaged file may always be replaced.
func CheckRefit(files fs.FS, name string, fit *weightsfile.File) error {
	published, err := weightsfile.Read(files, name)
	if err == nil && (Collapsed(fit.Samples(), published.Samples()) || len(Starved(fit, published)) > 0) {
		return fmt.Errorf("refusing to replace %s, which has %d samples and %d stadiums on equal weights, by a fit with %d and %d: "+
			"complete the checkout, or use --force", name, published.Samples(), len(published.Fallbacks()), fit.Samples(), len(fit.Fallbacks()))
	}
	return nil
}

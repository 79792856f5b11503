package boatcheck

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/buildid"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/recording"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

// The names of the two built-in sides.
const (
	LegacyName    = "legacy"
	OptimizedName = "optimized"
)

// SideOptions apply to any side.
type SideOptions struct {
	// Timeout is for each run of a command. Zero is none.
	Timeout time.Duration
	// PredictorsFile, if not empty, adds or overrides predictors.
	PredictorsFile string
	// Workspace, if not nil, keeps a command's copy of the data from run to run.
	Workspace *workspace.Workspace
}

// ParseSide returns the side that text names: legacy, optimized, exec:COMMAND
// or dir:PATH. It runs a command once, to ask which stages it has.
func ParseSide(ctx context.Context, text string, options SideOptions) (engine.Side, error) {
	predictors, err := predictor.Load(options.PredictorsFile)
	if err != nil {
		return nil, err
	}
	if command, ok := strings.CutPrefix(text, execPrefix); ok {
		return newExecSide(ctx, command, options)
	}
	if path, ok := strings.CutPrefix(text, recording.Prefix); ok {
		return recording.Open(path, Pipeline())
	}
	switch text {
	case LegacyName:
		return Legacy{predictors}, nil
	case OptimizedName:
		return Optimized{predictors}, nil
	}
	return nil, fmt.Errorf("unknown side %q: use legacy, optimized, exec:COMMAND or dir:PATH", text)
}

var ownBuild = sync.OnceValue(buildid.Self)

func describeBuiltin(name string, method engine.Method) engine.Description {
	return engine.Description{Name: name, Build: ownBuild(), Tables: Convert[report.TableName](boatrace.AllStages()), Method: method}
}

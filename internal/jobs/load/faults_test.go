package load

import (
	"context"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/fakecloud"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/jobs/export"
)

// forEachRequest runs a scenario with its first request as the chosen one, then
// its second, and so on, until it reports that it made fewer requests than that.
// Without BOATPARITY_SLOW it tries about one request in ten, seeded by the name.
func forEachRequest(t *testing.T, name string, scenario func(t *testing.T, chosen int) (reached bool)) {
	t.Helper()
	random, longestStep := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(name))), 0)), 19
	if testkit.Slow() {
		longestStep = 1
	}
	tried := 0
	for chosen, reached := 1, true; reached; chosen += 1 + random.IntN(longestStep) {
		reached = false
		t.Run(fmt.Sprintf("%s at request %d", name, chosen), func(t *testing.T) { reached = scenario(t, chosen) })
		tried++
	}
	t.Logf("%s: %d requests", name, tried-1)
}

// work pushes and loads each export in turn.
func work(ctx context.Context, client Loader, exports ...export.Snapshot) error {
	for _, snapshot := range exports {
		if _, err := pushWith(ctx, client, snapshot); err != nil {
			return err
		}
		if _, err := client.Run(ctx); err != nil {
			return err
		}
	}
	return nil
}

func TestAFaultInAnyOneRequestIsRetried(t *testing.T) {
	cloud, exports := fakecloud.Start(t), history(t, version{6, 6}, version{5, 0})
	faults := []fakecloud.Fault{fakecloud.Throttled, fakecloud.Unavailable, fakecloud.LostReply, fakecloud.JobFails}
	if testkit.Slow() {
		faults = append(faults, fakecloud.RateLimited, fakecloud.LostRequest)
	}
	for _, fault := range faults {
		forEachRequest(t, string(fault), func(t *testing.T, chosen int) bool { //nolint:thelper // It is the test's body.
			w := newWorld(t, cloud)
			var seen atomic.Int64
			client := w.loader(func(r *http.Request) fakecloud.Fault {
				if (fault != fakecloud.JobFails || fakecloud.InsertsJob(r)) && seen.Add(1) == int64(chosen) {
					return fault
				}
				return fakecloud.None
			})
			require.NoError(t, work(t.Context(), client, exports...), w.log)
			w.requireSettled(exports[1])
			reached, jobs := seen.Load() >= int64(chosen), 5
			if reached && fault == fakecloud.JobFails {
				jobs++
			}
			assert.Len(t, w.Jobs(), jobs, "only a failed job is repeated")
			return reached
		})
	}
}

// killAt returns the context and hook of a client that dies while it waits for
// the reply to the chosen request. None of its later requests arrives, so it
// cannot clean up.
func (w *world) killAt(chosen int) (context.Context, fakecloud.Hook) {
	ctx, kill := context.WithCancel(w.t.Context())
	return ctx, numbered(func(n int, _ *http.Request) fakecloud.Fault {
		if n < chosen {
			return fakecloud.None
		}
		if n == chosen {
			return fakecloud.LostReply
		}
		kill()
		return fakecloud.LostRequest
	})
}

// The killed process's jobs run on, and its months change back meanwhile.
func TestAKillAfterAnyRequestIsRepairedByOneRun(t *testing.T) {
	cloud, exports := fakecloud.Start(t), history(t, version{6, 6}, version{5, 0}, version{6, 6})
	forEachRequest(t, "kill", func(t *testing.T, chosen int) bool { //nolint:thelper // It is the test's body.
		w := newWorld(t, cloud)
		ctx, hook := w.killAt(chosen)
		killed := work(ctx, w.loader(hook), exports[:2]...) != nil
		w.push(exports[2])
		w.load()
		w.requireSettled(exports[2])
		return killed
	})
}

// While one request of a load is on its way, another process loads the same
// export and then a newer one, in which March changes back and April returns.
func TestALoadThatIsOvertakenAtAnyRequestEndsWithTheNewerExport(t *testing.T) {
	cloud, exports := fakecloud.Start(t), history(t, version{6, 6}, version{5, 0}, version{6, 4})
	forEachRequest(t, "delay", func(t *testing.T, chosen int) bool { //nolint:thelper // It is the test's body.
		w := newWorld(t, cloud)
		require.NoError(t, work(t.Context(), w.clean, exports[0]))
		w.push(exports[1])
		var reached atomic.Bool
		_, err := w.loader(numbered(func(n int, _ *http.Request) fakecloud.Fault {
			if n == chosen {
				reached.Store(true)
				assert.NoError(t, work(t.Context(), w.clean, exports[1:]...))
			}
			return fakecloud.None
		})).Run(t.Context())
		require.NoError(t, err)
		if reached.Load() {
			w.requireSettled(exports[2])
		}
		return reached.Load()
	})
}

// The seed fixes the exports and each instance's faults, but not the order in
// which the instances' requests meet.
func TestRepeatedLateAndSimultaneousEventsUnderFaults(t *testing.T) {
	cloud, seeds := fakecloud.Start(t), uint64(3)
	if testkit.Slow() {
		seeds = 40
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, w := rand.New(rand.NewPCG(seed, 0)), newWorld(t, cloud)
			var versions []version
			for range 5 {
				versions = append(versions, version{random.IntN(3), random.IntN(3), random.IntN(3)})
			}
			exports := history(t, versions...)

			var deliveries sync.WaitGroup
			for _, snapshot := range exports {
				w.push(snapshot)
				for range 1 + random.IntN(3) {
					instance := rand.New(rand.NewPCG(random.Uint64(), 0))
					deliveries.Go(func() { w.deliverUntilAccepted(instance) })
				}
				if random.IntN(2) == 0 {
					deliveries.Wait()
				}
			}
			deliveries.Wait()
			w.requireSettled(exports[len(exports)-1])
		})
	}
}

// deliverUntilAccepted does what Eventarc does. The first instance that gets the
// event may be killed, and later ones meet faults in one request of eight.
func (w *world) deliverUntilAccepted(random *rand.Rand) {
	ctx, kill := w.killAt(1 + random.IntN(40))
	status := w.deliver(ctx, NewHandler(w.loader(kill)))

	faults := []fakecloud.Fault{fakecloud.Throttled, fakecloud.Unavailable, fakecloud.RateLimited, fakecloud.LostRequest, fakecloud.LostReply, fakecloud.JobFails}
	var mu sync.Mutex
	handler := NewHandler(w.loader(func(*http.Request) fakecloud.Fault {
		mu.Lock()
		defer mu.Unlock()
		if random.IntN(8) > 0 {
			return fakecloud.None
		}
		return faults[random.IntN(len(faults))]
	}))
	for tries := 0; status == http.StatusServiceUnavailable && tries < 10; tries++ {
		status = w.deliver(w.t.Context(), handler)
	}
	assert.Equal(w.t, http.StatusNoContent, status)
	assert.NotContains(w.t, w.log.String(), "error: ")
}

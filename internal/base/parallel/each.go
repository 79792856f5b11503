package parallel

import "context"

// Each calls do for every item on the given number of goroutines, and waits.
func Each[T any](items []T, workers int, do func(T)) {
	// Nothing here can fail or be cancelled.
	_ = Ordered(context.Background(), len(items), workers,
		func(i int) (struct{}, error) { do(items[i]); return struct{}{}, nil },
		func(int, struct{}) error { return nil })
}

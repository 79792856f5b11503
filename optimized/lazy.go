package optimized

import (
	"sync"
	"sync/atomic"
)

// lazy is a value that is loaded when first wanted. Unlike with sync.Once, it
// can be released, and is then loaded again.
type lazy[T any] struct {
	loading sync.Mutex
	result  atomic.Pointer[loaded[T]]
}

type loaded[T any] struct {
	value T
	err   error
}

func (l *lazy[T]) get(load func() (T, error)) (T, error) {
	result := l.result.Load()
	if result == nil {
		l.loading.Lock()
		result = l.fillAndUnlock(load)
	}
	return result.value, result.err
}

// prefetch loads the value unless another goroutine is loading it.
func (l *lazy[T]) prefetch(load func() (T, error)) {
	if l.loading.TryLock() {
		l.fillAndUnlock(load)
	}
}

func (l *lazy[T]) fillAndUnlock(load func() (T, error)) *loaded[T] {
	defer l.loading.Unlock()
	result := l.result.Load()
	if result == nil {
		result = new(loaded[T])
		result.value, result.err = load()
		l.result.Store(result)
	}
	return result
}

func (l *lazy[T]) release() { l.result.Store(nil) }

package optimized

import "sync"

// lazy is a value that is loaded when first wanted. Unlike with sync.Once, it
// can be let go, and is then loaded again.
type lazy[T any] struct {
	mu     sync.Mutex
	loaded bool
	value  T
	err    error
}

func (l *lazy[T]) get(load func() (T, error)) (T, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fill(load)
	return l.value, l.err
}

// prefetch loads the value unless someone else is at it.
func (l *lazy[T]) prefetch(load func() (T, error)) {
	if l.mu.TryLock() {
		defer l.mu.Unlock()
		l.fill(load)
	}
}

func (l *lazy[T]) fill(load func() (T, error)) {
	if !l.loaded {
		l.value, l.err = load()
		l.loaded = true
	}
}

func (l *lazy[T]) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	var zero T
	l.loaded, l.value, l.err = false, zero, nil
}

// pool lends scratch memory. Unlike sync.Pool it does not drop its megabytes
// at each collection, and it lives only as long as its context.
type pool[T any] struct {
	mu   sync.Mutex
	free []*T
}

func (p *pool[T]) get() *T {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.free) == 0 {
		return new(T)
	}
	last := p.free[len(p.free)-1]
	p.free = p.free[:len(p.free)-1]
	return last
}

func (p *pool[T]) put(value *T) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free = append(p.free, value)
}

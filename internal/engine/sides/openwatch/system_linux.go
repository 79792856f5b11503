package openwatch

import (
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// Supported says whether this system can watch opens.
const Supported = true

// New returns an empty watch, which the caller must close.
func New() (*Watch, error) { return newWatch(unix.IN_OPEN) }

// reading is the events of a read. One through a memory map shows when the file is closed.
const reading = unix.IN_ACCESS | unix.IN_CLOSE_NOWRITE

// NewForReads is [New] for a watch that reports a file once, when it is read.
func NewForReads() (*Watch, error) { return newWatch(reading | unix.IN_ONESHOT) }

// NewForFirstReads is [NewForReads], but does not report a file that is written first.
func NewForFirstReads() (*Watch, error) { return newWatch(reading | unix.IN_MODIFY | unix.IN_ONESHOT) }

func newWatch(events uint32) (*Watch, error) {
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil, fmt.Errorf("inotify: %w", err)
	}
	return &Watch{fd: fd, events: events, paths: map[int32]string{}}, nil
}

// AddAs is [Watch.Add] for a path whose opens are reported as those of alias.
func (w *Watch) AddAs(path, alias string) error {
	if w == nil {
		return errors.ErrUnsupported
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	descriptor, err := unix.InotifyAddWatch(w.fd, path, w.events)
	switch {
	case err == nil:
		w.paths[int32(descriptor)] = alias
	case !errors.Is(err, unix.ENOENT) && !errors.Is(err, unix.ENOTDIR) && !errors.Is(err, unix.EACCES):
		return fmt.Errorf("cannot watch %s (see fs.inotify.max_user_watches): %w", path, err)
	}
	return nil
}

// Close ends the watch.
func (w *Watch) Close() {
	if w != nil {
		_ = unix.Close(w.fd)
	}
}

// read empties the kernel's queue. The queue can overflow, but only once it holds
// thousands of opens, which is evidence enough.
func (w *Watch) read() (paths []string) {
	var buffer [4096]byte
	for {
		n, err := unix.Read(w.fd, buffer[:])
		if err != nil { // the queue is empty
			return paths
		}
		for events := buffer[:n]; len(events) > 0; {
			var event struct {
				Descriptor               int32
				Mask, Cookie, NameLength uint32
			}
			size, _ := binary.Decode(events, binary.NativeEndian, &event) // the kernel gives whole events
			name := unix.ByteSliceToString(events[size : size+int(event.NameLength)])
			events = events[size+int(event.NameLength):]
			if event.Mask&^(unix.IN_OPEN|reading) == 0 { // a folder's has IN_ISDIR too
				paths = append(paths, filepath.Join(w.paths[event.Descriptor], name))
			}
		}
	}
}

//go:build unix

package process

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"syscall"

	"github.com/boatparity/boatparity/internal/engine/sides/trace"
)

// tree is a command and its descendants, which a supervisor runs for us: see
// [supervise].
type tree struct {
	supervisor *exec.Cmd
	stdin      io.Closer
	socket     *os.File
	requests   *gob.Encoder
	replies    *gob.Decoder
	// clean says that the last command left nothing running.
	clean bool
	// allow judges the accesses of a traced command. mu guards it.
	allow func(trace.Access) bool
	mu    sync.Mutex
	pool  chan *tree
}

// idle holds the supervisors that have no command, by whether they trace. They are
// reused, because starting one costs more than a short run does.
var idle = map[bool]chan *tree{false: make(chan *tree, 256), true: make(chan *tree, 256)}

// CanTrace reports whether a [Command] can have a Trace.
func CanTrace() bool { return runtime.GOOS == "linux" && canTrace() }

var canTrace = sync.OnceValue(func() bool {
	t, err := startSupervisor(true)
	if err == nil {
		t.pool <- t
	}
	return err == nil
})

func startTree(cmd *exec.Cmd, stdout, stderr *os.File, allow func(trace.Access) bool) (t *tree, err error) {
	select {
	case t = <-idle[allow != nil]:
	default:
		t, err = startSupervisor(allow != nil)
		if err != nil {
			return nil, fmt.Errorf("cannot start a supervisor: %w", err)
		}
	}
	t.setAllow(allow)
	var started reply
	err = syscall.Sendmsg(int(t.socket.Fd()), []byte{0}, syscall.UnixRights(int(stdout.Fd()), int(stderr.Fd())), nil, 0)
	if err == nil {
		err = t.requests.Encode(request{cmd.Path, cmd.Dir, cmd.Args, cmd.Environ()})
	}
	if err == nil {
		err = t.replies.Decode(&started)
	}
	if err == nil && started.Failure != "" {
		err = errors.New(started.Failure)
	}
	if err != nil {
		t.release(true)
		return nil, err
	}
	return t, nil
}

func startSupervisor(traces bool) (*tree, error) {
	self, err := ownProgram()
	if err != nil {
		return nil, err
	}
	syscall.ForkLock.RLock() // no other child may inherit the sockets
	sockets, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(sockets[0])
		syscall.CloseOnExec(sockets[1])
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, err
	}
	ours, theirs := os.NewFile(uintptr(sockets[0]), "supervisor"), os.NewFile(uintptr(sockets[1]), "supervisor")
	// In a process group of its own, it survives a signal to ours. It starts in our
	// folder, because in a test binary other packages' init functions may read files there.
	cmd := &exec.Cmd{Path: self, Args: []string{supervisorName}, ExtraFiles: []*os.File{theirs}, SysProcAttr: &syscall.SysProcAttr{Setpgid: true}}
	if traces {
		cmd.Args[0] = tracerName
	}
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	_ = theirs.Close() // the supervisor has its own copy
	if err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	t := &tree{supervisor: cmd, stdin: stdin, socket: ours, requests: gob.NewEncoder(stdin), replies: gob.NewDecoder(ours), pool: idle[traces]}
	if !traces {
		return t, nil
	}
	listener, err := receiveFiles(sockets[0])
	if err != nil {
		t.release(true)
		return nil, err
	}
	go trace.Serve(listener[0], func(access trace.Access) bool {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.allow == nil || t.allow(access)
	})
	return t, nil
}

// setAllow returns once the earlier function is no longer in use.
func (t *tree) setAllow(allow func(trace.Access) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.allow = allow
}

// wait waits for the command itself. Its children may still be running.
func (t *tree) wait() (Usage, error) {
	var ended reply
	err := t.replies.Decode(&ended)
	t.clean = err == nil && !ended.Leftovers
	switch {
	case err != nil:
		return Usage{}, errors.New("its supervisor was killed")
	case ended.Failure != "":
		return ended.Usage, errors.New(ended.Failure)
	}
	return ended.Usage, nil
}

func (t *tree) kill() { _ = t.stdin.Close() }

// release returns once all processes of the tree have ended.
func (t *tree) release(killed bool) {
	if t.clean && !killed {
		select {
		case t.pool <- t:
			return
		default:
		}
	}
	t.kill()
	_ = t.supervisor.Wait()
	_ = t.socket.Close()
	t.setAllow(nil)
}

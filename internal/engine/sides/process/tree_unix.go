//go:build unix

package process

import (
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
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
}

// idle holds the supervisors that have no command. They are reused, because
// starting one costs more than a short run does.
var idle = make(chan *tree, 256)

func startTree(cmd *exec.Cmd, stdout, stderr *os.File) (t *tree, err error) {
	select {
	case t = <-idle:
	default:
		t, err = startSupervisor()
		if err != nil {
			return nil, fmt.Errorf("cannot start a supervisor: %w", err)
		}
	}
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

func startSupervisor() (*tree, error) {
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
	defer theirs.Close() //nolint:errcheck // the supervisor has its own copy
	// In a process group of its own, it survives a signal to ours. It starts in our
	// folder, because in a test binary other packages' init functions may read files there.
	cmd := &exec.Cmd{Path: self, Args: []string{supervisorName}, ExtraFiles: []*os.File{theirs}, SysProcAttr: &syscall.SysProcAttr{Setpgid: true}}
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	return &tree{supervisor: cmd, stdin: stdin, socket: ours, requests: gob.NewEncoder(stdin), replies: gob.NewDecoder(ours)}, nil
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
		case idle <- t:
			return
		default:
		}
	}
	t.kill()
	_ = t.supervisor.Wait()
	_ = t.socket.Close()
}

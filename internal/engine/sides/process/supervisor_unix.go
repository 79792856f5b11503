//go:build unix

package process

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

const (
	// supervisorName is the argv[0] under which this program is a supervisor.
	supervisorName = "supervisor-of-a-side"
	// socketFD brings the supervisor each command's outputs, and takes its replies.
	socketFD = 3
)

// Any program that imports this package can be its own supervisor, test
// binaries included.
func init() {
	if len(os.Args) == 1 && os.Args[0] == supervisorName {
		supervise()
		syscall.Exit(0)
	}
}

// request is a command for a supervisor to run.
type request struct {
	Path, Dir string
	Args, Env []string
}

// reply is sent when a command has started, and again when it has ended.
type reply struct {
	Failure string
	Usage   Usage
	// Leftovers says that children of the command are still running.
	Leftovers bool
}

// supervise runs the commands that arrive on stdin, one at a time. When stdin
// closes, it kills all its descendants and returns. So a timeout and the death
// of the parent, even by SIGKILL, take the same path.
//
// A small process in between also keeps the measure of memory true: Linux counts
// the parent's peak as part of a child's.
func supervise() {
	_ = os.Chdir("/") // so that it keeps no folder in use
	adoptOrphans()
	syscall.CloseOnExec(socketFD)
	replies := gob.NewEncoder(os.NewFile(socketFD, "parent"))
	requests, stop := make(chan request), make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	go func() {
		for decoder := gob.NewDecoder(os.Stdin); ; {
			var next request
			if decoder.Decode(&next) != nil {
				stop <- syscall.SIGTERM
				return
			}
			requests <- next
		}
	}()
	group := 0 // the process group that may have members
	ended := make(chan reply, 1)
	for {
		var answer reply
		select {
		case <-stop:
			killAll(group)
			return
		case next := <-requests:
			var err error
			begun := time.Now()
			group, err = spawn(next)
			if err != nil {
				answer.Failure = err.Error()
				break
			}
			go func(pid int) { ended <- reap(pid, begun) }(group)
		case answer = <-ended:
			if !answer.Leftovers {
				group = 0
			}
		}
		_ = replies.Encode(answer) // if the parent is gone, stdin closes too
	}
}

// spawn starts a command in a process group of its own.
func spawn(r request) (pid int, err error) {
	rights := make([]byte, syscall.CmsgSpace(2*4))
	_, n, _, _, err := syscall.Recvmsg(socketFD, make([]byte, 1), rights, 0)
	if err != nil {
		return 0, err
	}
	messages, err := syscall.ParseSocketControlMessage(rights[:n])
	if err != nil || len(messages) != 1 {
		return 0, errors.Join(err, errors.New("the supervisor got no outputs"))
	}
	outputs, err := syscall.ParseUnixRights(&messages[0])
	if err != nil {
		return 0, err
	}
	null, err := os.Open(os.DevNull)
	if err != nil {
		return 0, err
	}
	defer null.Close() //nolint:errcheck // only read
	files := []uintptr{null.Fd()}
	for _, fd := range outputs {
		syscall.CloseOnExec(fd)
		defer syscall.Close(fd) //nolint:errcheck // the command has its own copy
		files = append(files, uintptr(fd))
	}
	pid, err = syscall.ForkExec(r.Path, r.Args, &syscall.ProcAttr{Dir: r.Dir, Env: r.Env, Files: files, Sys: &syscall.SysProcAttr{Setpgid: true}})
	if err != nil {
		return 0, &os.PathError{Op: "fork/exec", Path: r.Path, Err: err}
	}
	return pid, nil
}

// reap waits for a command, and for the orphans that end before it does.
func reap(command int, begun time.Time) (result reply) {
	for options := 0; ; {
		var status syscall.WaitStatus
		var used syscall.Rusage
		pid, err := syscall.Wait4(-1, &status, options, &used)
		if errors.Is(err, syscall.EINTR) {
			continue
		}
		if pid <= 0 {
			result.Leftovers = pid == 0 || syscall.Kill(-command, 0) == nil
			return result
		}
		peak := int64(used.Maxrss)    //nolint:unconvert // 32 bits on some systems
		if runtime.GOOS != "darwin" { // the others count in KiB
			peak <<= 10
		}
		result.Usage.Add(Usage{CPU: time.Duration(used.Utime.Nano() + used.Stime.Nano()), PeakBytes: peak})
		if pid != command {
			continue
		}
		options, result.Usage.Wall = syscall.WNOHANG, time.Since(begun)
		if status.Signaled() {
			result.Failure = "signal: " + status.Signal().String()
		} else if status.ExitStatus() != 0 {
			result.Failure = fmt.Sprintf("exit status %d", status.ExitStatus())
		}
	}
}

// killAll kills a process group and all descendants. It repeats that until none
// is left, because one may fork in the meantime. It gives up after a second on
// a process that it may not kill, such as one started by sudo.
func killAll(group int) {
	for deadline := time.Now().Add(time.Second); group != 0; time.Sleep(time.Millisecond) {
		children := childrenByParent()
		for queue := children[os.Getpid()]; len(queue) > 0; queue = append(queue[1:], children[queue[0]]...) {
			_ = syscall.Kill(queue[0], syscall.SIGKILL)
		}
		_ = syscall.Kill(-group, syscall.SIGKILL)
		pid, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		for pid > 0 {
			pid, err = syscall.Wait4(-1, nil, syscall.WNOHANG, nil)
		}
		if errors.Is(err, syscall.ECHILD) || time.Now().After(deadline) {
			return
		}
	}
}

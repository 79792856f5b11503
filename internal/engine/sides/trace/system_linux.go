package trace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"
)

// call says which arguments of a system call hold what, counting from 1. 0 is none.
type call struct {
	// paths has the arguments that are paths. If at is set, each follows the
	// descriptor of the folder to which it is relative.
	paths []int
	at    bool
	// flags is the argument with the flags of open, which can make it a Write.
	flags int
	kind  Kind
}

// calls holds the traced system calls by number, which is known for two architectures.
var calls = map[string]map[uint32]call{
	"amd64": {
		2: open, 85: change, 257: openAt, 437: changeAt, // open, creat, openat, openat2
		59: exec, 322: execAt, 76: change, 87: change, 263: changeAt, // execve, execveat, truncate, unlink, unlinkat
		82: move, 264: moveAt, 316: moveAt, 86: move, 265: moveAt, // rename, renameat, renameat2, link, linkat
		unix.SYS_CONNECT: {},
	},
	"arm64": {
		56: openAt, 437: changeAt, 221: exec, 281: execAt, 45: change, 35: changeAt, 38: moveAt, 276: moveAt, 37: moveAt,
		unix.SYS_CONNECT: {},
	},
}[runtime.GOARCH]

var (
	open, openAt     = call{paths: []int{1}, flags: 2}, call{paths: []int{2}, flags: 3, at: true}
	exec, execAt     = call{paths: []int{1}, kind: Elevate}, call{paths: []int{2}, kind: Elevate, at: true}
	change, changeAt = call{paths: []int{1}, kind: Write}, call{paths: []int{2}, kind: Write, at: true}
	move, moveAt     = call{paths: []int{1, 2}, kind: Write}, call{paths: []int{2, 4}, kind: Write, at: true}
)

// Begin traces the calling goroutine, and the processes that it starts, for good. Their
// calls then wait for [Serve], which another process must run on the listener.
func Begin() (listener int, err error) {
	if calls == nil {
		return 0, errors.ErrUnsupported
	}
	runtime.LockOSThread()                                                       // a seccomp filter belongs to a thread
	filter := []unix.SockFilter{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}} // loads the call's number
	for number := range calls {
		filter = append(filter,
			unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: number, Jf: 1},
			unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_USER_NOTIF})
	}
	filter = append(filter, unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW})
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return 0, err
	}
	// The first flag keeps signals from interrupting a call that waits, from Linux 5.19. The
	// second does nothing here, but fails before 5.7, where a call may not be able to go on.
	for _, flag := range []uintptr{unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH} {
		flag |= unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
		fd, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flag, uintptr(unsafe.Pointer(&program)))
		if errno == 0 {
			return int(fd), nil
		}
	}
	return 0, errors.ErrUnsupported
}

// notice and response are struct seccomp_notif and seccomp_notif_resp.
type (
	notice struct {
		id        uint64
		pid, _    uint32
		number, _ uint32
		_         uint64
		args      [6]uint64
	}
	response struct {
		id    uint64
		_     int64
		errno int32
		flags uint32
	}
)

// Serve asks allow about each access, one at a time, until all traced processes have
// ended. A call that it does not allow fails. Serve closes the listener.
func Serve(listener int, allow func(Access) bool) {
	defer unix.Close(listener) //nolint:errcheck // nothing was written
	ioctl := func(request uintptr, data unsafe.Pointer) bool {
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(listener), request, uintptr(data))
		return errno == 0
	}
	// From Linux 6.6, this makes the switch between the two processes far quicker.
	_ = unix.IoctlSetInt(listener, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	for poll := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}}; poll[0].Revents&unix.POLLHUP == 0; {
		var n notice
		if _, err := unix.Poll(poll, -1); err != nil || poll[0].Revents&unix.POLLIN == 0 || !ioctl(unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&n)) {
			continue // a signal came, or the caller was killed
		}
		answer := response{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
		for _, access := range n.accesses() {
			// What was read from a caller that has been killed since means nothing.
			if ioctl(unix.SECCOMP_IOCTL_NOTIF_ID_VALID, unsafe.Pointer(&n.id)) && !allow(access) {
				answer = response{id: n.id, errno: -int32(unix.EPERM)}
			}
		}
		ioctl(unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&answer))
	}
}

var anyWrite = []Access{{Kind: Write}}

func (n *notice) accesses() (accesses []Access) {
	if n.number == unix.SYS_CONNECT {
		// A local socket's address is two bytes and its path. The C library tries some that
		// do not exist whenever it looks up a user.
		if path, ok := n.text(n.args[1] + 2); ok && filepath.IsAbs(path) && errors.Is(unix.Access(path, unix.F_OK), unix.ENOENT) {
			return nil
		}
		return anyWrite
	}
	c := calls[n.number]
	for _, arg := range c.paths {
		path, ok := n.text(n.args[arg-1])
		if !ok {
			return anyWrite
		}
		if !filepath.IsAbs(path) {
			link := "cwd"
			if c.at && int32(n.args[arg-2]) != unix.AT_FDCWD {
				link = fmt.Sprint("fd/", int32(n.args[arg-2]))
			}
			dir, _ := os.Readlink(fmt.Sprintf("/proc/%d/%s", n.pid, link)) // if it fails, so will the call
			path = dir + "/" + path                                        // not cleaned, since ".." may follow a link
		}
		kind := c.kind
		switch {
		case c.flags != 0 && n.args[c.flags-1]&(unix.O_ACCMODE|unix.O_TRUNC) != 0:
			kind = Write
		case kind == Elevate && !isPrivileged(path):
			kind = Read
		}
		accesses = append(accesses, Access{path, kind})
	}
	return accesses
}

// text reads a C string from the caller's memory.
func (n *notice) text(address uint64) (string, bool) {
	var buffer [unix.PathMax]byte
	local := unix.Iovec{Base: &buffer[0]}
	local.SetLen(len(buffer))
	// The memory may end with the page, and a part that cannot be read whole is left out.
	first := len(buffer) - int(address%unix.PathMax)
	remote := []unix.RemoteIovec{{Base: uintptr(address), Len: first}, {Base: uintptr(address) + uintptr(first), Len: len(buffer) - first}}
	count, err := unix.ProcessVMReadv(int(n.pid), []unix.Iovec{local}, remote, 0)
	return unix.ByteSliceToString(buffer[:max(0, count)]), err == nil
}

func isPrivileged(program string) bool {
	info, err := os.Stat(program)
	_, noCapabilities := unix.Getxattr(program, "security.capability", nil)
	return err == nil && (info.Mode()&(os.ModeSetuid|os.ModeSetgid) != 0 || noCapabilities == nil)
}

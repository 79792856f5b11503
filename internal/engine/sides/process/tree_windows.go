package process

import (
	"errors"
	"os"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// tree is a command and its descendants, in a job object. Windows kills them
// when the job's handle is closed, as it is when this program ends in any way.
type tree struct {
	cmd *exec.Cmd
	job windows.Handle
}

func startTree(cmd *exec.Cmd, stdout, stderr *os.File) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	cmd.Stdout, cmd.Stderr = stdout, stderr
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	// This fails if the command has already ended.
	_ = cmd.Process.WithHandle(func(handle uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(handle)) })
	return &tree{cmd, job}, nil
}

// wait waits for the command itself. Its children may still be running.
func (t *tree) wait() (Usage, error) {
	err := t.cmd.Wait()
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	var times struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION, in units of 100 ns
		user, kernel int64
		_            [4]int64
	}
	// If a query fails, its figure stays zero.
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)), nil)
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&times)), uint32(unsafe.Sizeof(times)), nil)
	return Usage{CPU: time.Duration(times.user+times.kernel) * 100, PeakBytes: int64(limits.PeakProcessMemoryUsed)}, err
}

func (t *tree) kill() {
	_ = windows.TerminateJobObject(t.job, 1)
	_ = t.cmd.Process.Kill()
}

func (t *tree) release(bool) { _ = windows.CloseHandle(t.job) }

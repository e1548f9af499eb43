package files

import (
	"io/fs"
	"os"
	"sync"

	"drydock/internal/borrow"
)

// A System is somewhere to read files from. Its names are the operating system's, and its
// errors are like those of package os. Any number of goroutines may use it.
type System interface {
	// ReadFile returns a file's content. It may refuse one of more than limit bytes.
	ReadFile(name string, limit int) (string, error)
	// ReadDir returns the entries of a folder, sorted by name.
	ReadDir(name string) ([]fs.DirEntry, error)
	Stat(name string) (fs.FileInfo, error)
}

// OrDisk returns system, or [Disk] if that is nil.
func OrDisk(system System) System {
	if system == nil {
		return Disk{}
	}
	return system
}

// Disk is the operating system's own [System].
type Disk struct{}

func (Disk) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }
func (Disk) Stat(name string) (fs.FileInfo, error)      { return os.Stat(name) }

var buffers = sync.Pool{New: func() any { return new(make([]byte, 0, 32<<10)) }}

func (Disk) ReadFile(name string, limit int) (string, error) {
	if limit > MaxPipedBytes {
		data, err := Read(name)
		return borrow.String(data), err // nothing else holds data, and it can be too large to copy
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	data, err := appendFile((*buffer)[:0], name, limit)
	if err != nil {
		return "", &fs.PathError{Op: "read", Path: name, Err: err}
	}
	*buffer = data
	return string(data), nil
}

// Pin returns system as it is when each file is first read. Later reads of the file give the same.
func Pin(system System) System { return &pinned{System: system} }

type pinned struct {
	System
	reads sync.Map // by name, of a function that runs once
}

func (p *pinned) ReadFile(name string, limit int) (string, error) {
	read, known := p.reads.Load(name)
	if !known {
		read, _ = p.reads.LoadOrStore(name, sync.OnceValues(func() (string, error) { return p.System.ReadFile(name, limit) }))
	}
	return read.(func() (string, error))()
}

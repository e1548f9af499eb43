package cache

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"drydock/internal/borrow"
	"drydock/internal/files"
	"drydock/internal/ospath"
	"drydock/internal/parallel"
)

// inputs is every question that a compile asked of the file system, and the digest of all the answers.
type inputs struct {
	questions list
	answers   digest
}

type digest = [sha256.Size]byte

// A question is one of these letters and a file's name.
const (
	content = "c"
	listing = "l"
	kind    = "k"
)

// A list is texts with a NUL between them, which no file's name holds.
type list []byte

func listOf(texts []string) list {
	joined := strings.Join(texts, "\x00")
	return borrow.Bytes(joined) // no list is ever changed
}
func (l list) texts() []string { return strings.Split(string(l), "\x00") }

// A notingSystem notes what is read through it.
type notingSystem struct {
	files.System
	mutex   sync.Mutex
	noted   []answer
	hashing sync.WaitGroup
}

type answer struct {
	question string
	digest   digest
}

func (s *notingSystem) note(question, text string, err error) {
	sum := sha256.Sum256(borrow.Bytes(text))
	if withName, ok := errors.AsType[*fs.PathError](err); ok {
		err = withName.Err // without the operation, which depends on how large a file was allowed
	}
	if err != nil {
		sum = sha256.Sum256(append(sum[:], err.Error()...))
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.noted = append(s.noted, answer{question, sum})
}

// largeFile is the size from which a file, such as a seed, is hashed while the compile goes on.
const largeFile = 4 << 20

func (s *notingSystem) ReadFile(name string, limit int) (string, error) {
	text, err := s.System.ReadFile(name, limit)
	if len(text) < largeFile {
		s.note(content+name, text, err)
	} else {
		s.hashing.Go(func() { s.note(content+name, text, err) })
	}
	return text, err
}

func (s *notingSystem) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := s.System.ReadDir(name)
	var text strings.Builder
	for _, entry := range entries {
		text.WriteString(entry.Name())
		text.Write([]byte{0, byte(entry.Type() >> 24), byte(entry.Type() >> 16)})
	}
	s.note(listing+name, text.String(), err)
	return entries, err
}

func (s *notingSystem) Stat(name string) (fs.FileInfo, error) {
	info, err := s.System.Stat(name)
	var text string
	if err == nil && info.IsDir() {
		text = ospath.Real(name) // a link may come to lead elsewhere
	} else if err == nil {
		text = fmt.Sprint(info.Mode().Type(), info.Size())
	}
	s.note(kind+name, text, err)
	return info, err
}

// answers keeps both answers about a file that changed during the compile, so that they never hold. The next read changes them.
func (s *notingSystem) answers() []answer {
	s.hashing.Wait()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	slices.SortFunc(s.noted, func(a, b answer) int { return strings.Compare(a.question, b.question) })
	s.noted = slices.Compact(s.noted)
	return s.noted
}

func (s *notingSystem) inputs() inputs {
	answers := s.answers()
	return inputs{questionsOf(answers), sha256.Sum256(digestsOf(answers))}
}

func questionsOf(answers []answer) list {
	questions := make([]string, len(answers))
	for i, a := range answers {
		questions[i] = a.question
	}
	return listOf(questions)
}

func digestsOf(answers []answer) []byte {
	digests := make([]byte, 0, len(answers)*sha256.Size)
	for _, a := range answers {
		digests = append(digests, a.digest[:]...)
	}
	return digests
}

// loadedFiles is what a project was loaded from. Unlike [inputs] it has a digest for each answer, and so can tell which files have changed.
type loadedFiles struct {
	questions digest
	answers   []byte
}

func loadedOf(answers []answer) loadedFiles {
	return loadedFiles{sha256.Sum256(questionsOf(answers)), digestsOf(answers)}
}

// changedIn returns the files that have another content now, which is made from answers, or false if more has changed.
func (l loadedFiles) changedIn(now loadedFiles, answers []answer) (filenames []string, ok bool) {
	if l.questions != now.questions {
		return nil, false
	}
	for i, a := range answers {
		if a.digest != digest(l.answers[i*sha256.Size:]) {
			filename, isRead := strings.CutPrefix(a.question, content)
			if filenames = append(filenames, filename); !isRead {
				return nil, false
			}
		}
	}
	return filenames, true
}

// hold reports whether system still gives the answers that it gave before a time.
func (in inputs) hold(system files.System, noted time.Time) bool {
	questions := in.questions.texts()
	sizes := make([]int, len(questions))
	// Most changes show without reading. And a pipe must be left for the compile, since it can be read only once.
	var changed atomic.Bool
	parallel.Runs(len(questions), func(i int) {
		if name, isRead := strings.CutPrefix(questions[i], content); isRead && !changed.Load() {
			if info, err := system.Stat(name); err == nil && info.Mode().IsRegular() && info.ModTime().Before(noted) {
				sizes[i] = int(info.Size())
			} else if err == nil {
				changed.Store(true)
			}
		}
	})
	if changed.Load() {
		return false
	}
	again := &notingSystem{System: system, noted: make([]answer, 0, len(questions))}
	parallel.Runs(len(questions), func(i int) {
		switch name := questions[i][1:]; questions[i][:1] {
		case content:
			_, _ = again.ReadFile(name, sizes[i]) // errors are answers too
		case listing:
			_, _ = again.ReadDir(name)
		case kind:
			_, _ = again.Stat(name)
		}
	})
	return again.inputs().answers == in.answers
}

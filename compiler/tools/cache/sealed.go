package cache

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"drydock/compiler"
	"drydock/internal/files"
	"drydock/internal/output"
)

// A sealed is a file that opens only for the same program, options, style and environment. It is a line with the
// names of the environment variables that were read, and then the rest, encrypted, since templates may print secrets.
// The rest is a head of type T, and a tail of bytes for what encoding/gob would be slow with.
type sealed[T any] struct {
	dir, name string
	options   compiler.Options
	style     string
}

type opened[T any] struct {
	head      T
	variables []string
	written   time.Time
	tail      []byte
}

// stat returns nil if there is no file to open.
func (s sealed[T]) stat() fs.FileInfo {
	info, err := os.Lstat(filepath.Join(s.dir, s.name))
	if err != nil || !info.Mode().IsRegular() || s.options.NoPartialParse {
		return nil
	}
	return info
}

func (s sealed[T]) open() (found opened[T], ok bool) {
	info := s.stat()
	if info == nil {
		return found, false
	}
	stored, _ := files.Read(filepath.Join(s.dir, s.name)) // what is left does not decrypt
	names, rest, _ := bytes.Cut(stored, []byte("\n"))
	if found.written = info.ModTime(); json.Unmarshal(names, &found.variables) != nil {
		return found, false
	}
	lock, err := s.lock(found.variables)
	if err != nil || len(rest) < lock.NonceSize() {
		return found, false
	}
	nonce, secret := rest[:lock.NonceSize()], rest[lock.NonceSize():]
	plain, err := lock.Open(secret[:0], nonce, secret, nil)
	content := bytes.NewBuffer(plain) // from which gob reads no more than it needs
	ok = err == nil && gob.NewDecoder(content).Decode(&found.head) == nil
	found.tail = content.Bytes()
	return found, ok
}

// seal writes the file. tail appends that, and may be nil.
func (s sealed[T]) seal(folder *output.Folder, variables []string, head T, tail func([]byte) []byte) error {
	names, namesErr := json.Marshal(variables)
	var content bytes.Buffer
	plainErr := gob.NewEncoder(&content).Encode(head)
	lock, err := s.lock(variables)
	if err = errors.Join(err, namesErr, plainErr); err != nil {
		return err
	}
	plain := content.Bytes()
	if tail != nil {
		plain = tail(plain)
	}
	sum := sha256.Sum256(plain)
	nonce := sum[:lock.NonceSize()] // not random, so that the same compile writes the same bytes
	return folder.Replace(s.name, func(w io.Writer) error {
		_, labelErr := w.Write(slices.Concat(names, []byte("\n"), nonce))
		_, err := w.Write(lock.Seal(plain[:0], nonce, plain, nil))
		return errors.Join(labelErr, err)
	})
}

// lock returns a cipher whose key is all that a compile depends on beside its files.
// So the file does not open if it is damaged, or from another program, folder, command or environment.
func (s sealed[T]) lock(variables []string) (cipher.AEAD, error) {
	program, programErr := os.Executable()
	built, statErr := os.Stat(program)
	home, homeErr := os.Getwd()
	if err := errors.Join(programErr, statErr, homeErr); err != nil {
		return nil, err
	}
	o, env := s.options, s.options.Env
	o.Env, o.Files, o.Progress = nil, nil, nil // so that any other option counts
	key := fmt.Appendf(nil, "%q %q %d %d %#v\n", []string{program, home, s.name, s.style}, variables, built.Size(), built.ModTime().UnixNano(), o)
	for _, name := range slices.Sorted(maps.Keys(env)) {
		if strings.HasPrefix(name, "DBT_") || slices.Contains(alwaysRead, name) || slices.Contains(variables, name) {
			key = fmt.Appendf(key, "%q=%q\n", name, env[name])
		}
	}
	sum := sha256.Sum256(key)
	block, err := aes.NewCipher(sum[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(block)
}

// alwaysRead lists the variables that count, beside dbt's own, even if no template asks for them.
var alwaysRead = []string{"HOME", "USERPROFILE", "SOURCE_DATE_EPOCH", "TZ"}

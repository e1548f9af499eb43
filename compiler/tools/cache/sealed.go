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
type sealed struct {
	dir, name string
	options   compiler.Options
	style     string
}

// opened is what a sealed file holds beside its head.
type opened struct {
	variables []string
	written   time.Time
	tail      []byte
}

// stat returns nil if there is no file to open.
func (s sealed) stat() fs.FileInfo {
	info, err := os.Lstat(filepath.Join(s.dir, s.name))
	if err != nil || !info.Mode().IsRegular() || s.options.NoPartialParse {
		return nil
	}
	return info
}

// open decodes the start of the file into head, a pointer, and reports whether it could.
func (s sealed) open(head any) (found opened, ok bool) {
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
	ok = err == nil && gob.NewDecoder(content).Decode(head) == nil
	found.tail = content.Bytes()
	return found, ok
}

// seal writes the file. tail, which is for what gob would be slow with, may be nil.
func (s sealed) seal(folder *output.Folder, variables []string, head any, tail func([]byte) []byte) error {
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
func (s sealed) lock(variables []string) (cipher.AEAD, error) {
	program, programErr := os.Executable()
	built, statErr := os.Stat(program)
	home, homeErr := os.Getwd()
	flags, flagsErr := json.Marshal(s.options)
	if err := errors.Join(programErr, statErr, homeErr, flagsErr); err != nil {
		return nil, err
	}
	o := &s.options
	key := fmt.Appendf(nil, "%q %d %d %d %t %t\n", []string{program, home, o.ProjectDir, o.TargetPath, o.Inline, o.Vars, string(flags), s.name, s.style},
		built.Size(), built.ModTime().UnixNano(), o.Now.UnixNano(), o.Trace, o.NoWriteJSON)
	key = fmt.Appendf(key, "%q\n", variables)
	for _, name := range slices.Sorted(maps.Keys(o.Env)) {
		if strings.HasPrefix(name, "DBT_") || slices.Contains(alwaysRead, name) || slices.Contains(variables, name) {
			key = fmt.Appendf(key, "%q=%q\n", name, o.Env[name])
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

package cache

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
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

type opened struct {
	variables []string
	written   time.Time
	content   packed
}

// stat returns nil if there is no file to open.
func (s sealed) stat() fs.FileInfo {
	info, err := os.Lstat(filepath.Join(s.dir, s.name))
	if err != nil || !info.Mode().IsRegular() || s.options.NoPartialParse {
		return nil
	}
	return info
}

func (s sealed) open() (found opened, ok bool) {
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
	found.content, err = lock.Open(secret[:0], nonce, secret, nil)
	return found, err == nil
}

// seal writes the file, and takes over content.
func (s sealed) seal(folder *output.Folder, variables []string, content []byte) error {
	names, namesErr := json.Marshal(variables)
	lock, err := s.lock(variables)
	if err = errors.Join(err, namesErr); err != nil {
		return err
	}
	sum := sha256.Sum256(content)
	nonce := sum[:lock.NonceSize()] // not random, so that the same compile writes the same bytes
	return folder.Replace(s.name, func(w io.Writer) error {
		_, labelErr := w.Write(slices.Concat(names, []byte("\n"), nonce))
		_, err := w.Write(lock.Seal(content[:0], nonce, content, nil))
		return errors.Join(labelErr, err)
	})
}

// packed is some parts, each after its length. Merely linking encoding/gob would slow the start of every command.
type packed []byte

func pack(parts ...[]byte) packed {
	size := aes.BlockSize // for what encrypting adds
	for _, part := range parts {
		size += 8 + len(part)
	}
	all := make(packed, 0, size)
	for _, part := range parts {
		all = append(binary.LittleEndian.AppendUint64(all, uint64(len(part))), part...)
	}
	return all
}

// next takes off the first part.
func (p *packed) next() (part []byte) {
	end := 8 + binary.LittleEndian.Uint64(*p)
	part, *p = (*p)[8:end], (*p)[end:]
	return part
}

// lock returns a cipher whose key is all that a compile depends on beside its files.
// So the file does not open if it is damaged, or from another program, folder, command or environment.
func (s sealed) lock(variables []string) (cipher.AEAD, error) {
	program, programErr := os.Executable()
	built, statErr := os.Stat(program)
	home, homeErr := os.Getwd()
	if err := errors.Join(programErr, statErr, homeErr); err != nil {
		return nil, err
	}
	o, env := s.options, s.options.Env
	o.Env, o.Files, o.Progress = nil, nil, nil // so that any other option that is a plain value counts
	// Only %#v quotes texts, and only %v shows a time's zone.
	key := fmt.Appendf(nil, "%q %q %d %d %#v %[5]v\n", []string{program, home, s.name, s.style}, variables, built.Size(), built.ModTime().UnixNano(), o)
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

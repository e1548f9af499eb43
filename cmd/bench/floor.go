package main

import (
	"bytes"
	"encoding/gob"
	"io/fs"
	"os"
	"path/filepath"
)

const floorMode = "-floor"

// An outline gives the size of each output file, and lists the folders, parents first.
type outline struct {
	Folders, Files []string
	Sizes          []int
	Largest        int
}

// floorOf returns a run of a program that does nothing but read a project and write files like those in target.
func (b *bench) floorOf(project, target string) func() cost {
	var o outline
	check(fs.WalkDir(os.DirFS(target), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			o.Folders = append(o.Folders, path)
			return err
		}
		size := int(must(entry.Info()).Size())
		o.Files, o.Sizes, o.Largest = append(o.Files, path), append(o.Sizes, size), max(o.Largest, size)
		return nil
	}))
	var encoded bytes.Buffer
	check(gob.NewEncoder(&encoded).Encode(o))
	saved := b.folder()
	check(os.WriteFile(saved, encoded.Bytes(), 0o666))
	return func() cost { return measure(project, 0, must(os.Executable()), floorMode, project, saved, b.folder()) }
}

// floor is that program, written in the plain way: one file after another, with package os.
func floor(project, savedOutline, target string) {
	err := filepath.WalkDir(project, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err = os.ReadFile(path)
		}
		return err
	})
	check(err)
	var o outline
	check(gob.NewDecoder(bytes.NewReader(must(os.ReadFile(savedOutline)))).Decode(&o))
	for _, folder := range o.Folders {
		check(os.Mkdir(filepath.Join(target, folder), 0o777))
	}
	filler := make([]byte, o.Largest)
	for i, file := range o.Files {
		check(os.WriteFile(filepath.Join(target, file), filler[:o.Sizes[i]], 0o666))
	}
}

package cache

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"drydock/internal/files"
)

func TestAChangeToALargeFileIsNoticed(t *testing.T) {
	name, data := filepath.Join(t.TempDir(), "seed.csv"), bytes.Repeat([]byte("1\n"), largeFile)
	save := func() {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save()
	disk, later := files.OrDisk(nil), time.Now().Add(time.Hour) // so that only the content can tell
	reader := &notingSystem{System: disk}
	if _, err := reader.ReadFile(name, len(data)); err != nil {
		t.Fatal(err)
	}
	noted := reader.inputs()
	if !noted.hold(disk, later) {
		t.Error("an unchanged file counts as changed")
	}
	data[len(data)-2] = '2'
	if save(); noted.hold(disk, later) {
		t.Error("the change went unnoticed")
	}
}

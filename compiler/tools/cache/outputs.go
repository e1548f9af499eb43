package cache

import (
	"crypto/sha256"
	"encoding/binary"

	"drydock/compiler/emit/plan"
	"drydock/compiler/graph/manifest"
	"drydock/internal/output"
	"drydock/internal/parallel"
)

// outputs is the files of the target folder that a compile speaks for, and the digest of their checksums.
type outputs struct {
	paths     list
	checksums digest
}

// outputsOf describes a folder that has just been written to. layout is empty if the manifest was left alone.
func outputsOf(dir string, layout manifest.Layout, written []output.File) outputs {
	paths := []string{plan.FileName, output.LedgerName} // these are not in memory, and may be absent
	sums := output.Checksums(dir, paths)
	if layout.Size > 0 {
		paths, sums = append(paths, manifest.FileName), append(sums, layout.Checksum)
	}
	others := len(paths)
	paths, sums = append(paths, make([]string, len(written))...), append(sums, make([]output.Checksum, len(written))...)
	parallel.Runs(len(written), func(i int) { paths[others+i], sums[others+i] = written[i].Path, output.ChecksumOf(written[i].Text) })
	return outputs{listOf(paths), combined(sums)}
}

// hold reports whether the files in dir are as they were.
func (out outputs) hold(dir string) bool {
	return out.checksums == combined(output.Checksums(dir, out.paths.texts()))
}

func combined(sums []output.Checksum) digest {
	all := make([]byte, 0, 8*len(sums))
	for _, sum := range sums {
		all = binary.LittleEndian.AppendUint64(all, uint64(sum))
	}
	return sha256.Sum256(all)
}

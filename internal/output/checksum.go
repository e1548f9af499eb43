package output

import (
	"hash/crc32"
	"path/filepath"

	"drydock/internal/borrow"
	"drydock/internal/parallel"
)

// A Checksum shows whether a generated file was changed or lost. It is no proof against forgery.
type Checksum uint64

// chunk is how much of a file is read at a time.
const chunk = 1 << 20

// unreadable is the checksum of what is missing, or is a link or a folder.
const unreadable = ^Checksum(0)

// ChecksumOf returns the checksum of a file that holds text.
func ChecksumOf(text string) Checksum {
	return Checksum(0).With(borrow.Bytes(text))
}

// With returns the checksum of a file that goes on with data. It keeps the length in the upper half.
func (c Checksum) With(data []byte) Checksum {
	return (c>>32+Checksum(len(data)))<<32 | Checksum(crc32.Update(uint32(c), crc32.IEEETable, data))
}

// Checksums returns the checksum of each file, whose paths start at dir.
func Checksums(dir string, paths []string) []Checksum {
	const perJob = 128
	sums := make([]Checksum, len(paths))
	parallel.Each((len(paths)+perJob-1)/perJob, func(job int) {
		scratch := make([]byte, 64<<10)
		for i := job * perJob; i < min((job+1)*perJob, len(paths)); i++ {
			sums[i] = checksumOfFile(dir+string(filepath.Separator)+paths[i], scratch)
		}
	})
	return sums
}

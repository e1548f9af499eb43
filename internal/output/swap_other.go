//go:build !linux

package output

func (*Folder) swap(_, _ string) bool { return false }

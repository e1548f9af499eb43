package dialects

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"go.yaml.in/yaml/v4"
)

// ReadFacts decodes the YAML file of that name into the struct that facts
// points to, laying each folder's file over its parent's. It is for facts that
// only one package needs, which so are read only when they are.
func (d *Dialect) ReadFacts(file string, facts any) error {
	return d.ReadLayers(file, func(text []byte) error { return DecodeFacts(text, facts) })
}

// ReadLayers hands read the file of that name in each folder that has one, from base down.
func (d *Dialect) ReadLayers(file string, read func(text []byte) error) error {
	for _, folder := range slices.Backward(d.Folders()) {
		text, err := fs.ReadFile(folder, file)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := errors.Join(err, read(text)); err != nil {
			return fmt.Errorf("dialects/%s/%s: %w", folder.Name, file, err)
		}
	}
	return nil
}

// DecodeFacts lays one YAML file of a dialect's folder over the struct that facts
// points to. It refuses a key that the struct lacks.
func DecodeFacts(text []byte, facts any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	return decoder.Decode(facts)
}

// OnceValue returns read, such that it runs only once for each dialect.
func OnceValue[T any](read func(*Dialect) T) func(*Dialect) T {
	var results sync.Map // of *Dialect to a function that runs once
	return func(d *Dialect) T {
		result, ok := results.Load(d)
		if !ok {
			result, _ = results.LoadOrStore(d, sync.OnceValue(func() T { return read(d) }))
		}
		return result.(func() T)()
	}
}

// OnceValues is [OnceValue] for a function that can fail.
func OnceValues[T any](read func(*Dialect) (T, error)) func(*Dialect) (T, error) {
	once := OnceValue(func(d *Dialect) func() (T, error) { return sync.OnceValues(func() (T, error) { return read(d) }) })
	return func(d *Dialect) (T, error) { return once(d)() }
}

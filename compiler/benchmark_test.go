package compiler_test

import (
	"errors"
	"fmt"
	"testing"

	"drydock/cmd/bench/synthetic"
	"drydock/compiler"
)

func BenchmarkParse(b *testing.B) {
	options := compiler.Options{ProjectDir: files(synthetic.Typical(2000)).write(b)}
	for b.Loop() {
		if err := compiler.Parse(options).Err(); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkSelect writes too, which for one model is nearly all the manifest.
func BenchmarkSelect(b *testing.B) {
	options := compiler.Options{ProjectDir: files(synthetic.Typical(2000)).write(b), Select: []string{synthetic.LastModel(2000)}}
	for b.Loop() {
		result := compiler.Compile(options)
		if err := errors.Join(result.Write(), result.Err()); err != nil || len(result.Nodes) == 0 {
			b.Fatalf("%d nodes: %v", len(result.Nodes), err)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	shapes := append(synthetic.Shapes(),
		synthetic.Shape{Name: "typical %d", Size: 5, Make: synthetic.Typical},
		synthetic.Shape{Name: "typical %d", Size: 2000, Make: synthetic.Typical})
	for _, shape := range shapes {
		b.Run(fmt.Sprintf(shape.Name, shape.Size), func(b *testing.B) {
			options := compiler.Options{ProjectDir: files(shape.Make(shape.Size)).write(b)}
			for b.Loop() {
				if err := compiler.Compile(options).Err(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestBenchmarkProjectsCompile(t *testing.T) {
	for _, shape := range append(synthetic.Shapes(), synthetic.Shape{Name: "%d models", Size: 2000, Make: synthetic.Typical}) {
		size := max(shape.Size/100, 1)
		t.Run(fmt.Sprintf(shape.Name, size), func(t *testing.T) {
			if result := files(shape.Make(size)).compile(t, compiler.Options{}); len(result.Plan.Steps) < 2 {
				t.Errorf("the plan has only %d steps", len(result.Plan.Steps))
			}
		})
	}
}

package main

import (
	"fmt"
	"testing"

	"drydock/cmd/bench/synthetic"
	"drydock/internal/heap"
)

// BenchmarkCompile is the work that `make profile` records in default.pgo, where each case weighs the same.
func BenchmarkCompile(b *testing.B) {
	heap.Tune()
	each := func(name string, project synthetic.Project, flags ...string) {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			if err := project.Write(dir); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if status := run(append([]string{"compile", "--quiet", "--no-partial-parse", "--project-dir", dir, "--profiles-dir", dir}, flags...)); status != 0 {
					b.Fatalf("exit status %d", status)
				}
			}
		})
	}
	typical := synthetic.Typical(500)
	each("select", typical, "--select", synthetic.LastModel(500))
	each("all", typical)
	each("heavy", synthetic.Heavy(200))
	each("heavy on snowflake", synthetic.Heavy(200), "--dialect", "snowflake")
	for _, shape := range synthetic.Shapes() {
		each(fmt.Sprintf(shape.Name, shape.Size/10), shape.Make(shape.Size/10))
	}
}

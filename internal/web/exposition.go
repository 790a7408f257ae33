package web

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// exposition builds Prometheus's text format. The client library is not used, because it would add some 1.5 MiB
// to every process. Labels hold only numbers and the code's own words, so %q escapes them correctly.
type exposition struct{ families []family }

// family is one metric, with a line for each set of labels.
type family struct {
	name, help string
	samples    []string
}

func (e *exposition) add(name, help, labels string, value float64) {
	name = "beckon_" + name
	i := slices.IndexFunc(e.families, func(f family) bool { return f.name == name })
	if i < 0 {
		i = len(e.families)
		e.families = append(e.families, family{name: name, help: help})
	}
	if labels != "" {
		name += "{" + labels + "}"
	}
	e.families[i].samples = append(e.families[i].samples, name+" "+strconv.FormatFloat(value, 'f', -1, 64))
}

func (e *exposition) addTime(name, help string, t time.Time) {
	if !t.IsZero() {
		e.add(name+"_timestamp_seconds", help, "", float64(t.Unix()))
	}
}

func (e *exposition) write(w io.Writer) {
	for _, f := range e.families {
		kind := "gauge"
		if strings.HasSuffix(f.name, "_total") {
			kind = "counter"
		}
		fmt.Fprintf(w, "# HELP %s %s\n# TYPE %s %s\n%s\n", f.name, f.help, f.name, kind, strings.Join(f.samples, "\n"))
	}
}

func oneIf(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

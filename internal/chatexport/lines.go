package chatexport

// MaxListedLines is the most line numbers that a Lines keeps.
const MaxListedLines = 100

// Lines counts some of a file's lines, and has the numbers of the first of them.
type Lines struct {
	Count   int
	Numbers []int
}

func (l *Lines) add(number int) {
	l.Count++
	if len(l.Numbers) < MaxListedLines {
		l.Numbers = append(l.Numbers, number)
	}
}

func (l *Lines) addAll(other Lines) {
	l.Count += other.Count
	free := MaxListedLines - len(l.Numbers)
	l.Numbers = append(l.Numbers, other.Numbers[:min(free, len(other.Numbers))]...)
}

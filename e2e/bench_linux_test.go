package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/watest"
)

const (
	// warmUp is how many questions go untimed, while keys are exchanged and statements compiled.
	warmUp = 10
	// settling lets one side finish what follows its reply before the other is timed.
	settling = 25 * time.Millisecond
)

// contender is one side of a comparison: Beckon or the echo client, alone on its stand-in.
type contender struct {
	*room
	babble
	members []*watest.Member
	Launch  func()
	// Teach gives a running bot what a group has taught it. The echo client learns nothing.
	Teach func()
}

func newContender(b *testing.B, groupSize int) *contender {
	c := &contender{room: dedicatedNumber(b, watest.Timer(0)), babble: newBabble()}
	c.members = []*watest.Member{c.Dana, c.Omer, c.Owner}
	for len(c.members) < groupSize-1 { // The account is one of them.
		member := c.WhatsApp.NewMember(fmt.Sprint("Member ", len(c.members)), fmt.Sprintf("1555030%04d", len(c.members)))
		c.Group.Add(member)
		c.members = append(c.members, member)
	}
	return c
}

// newBeckon has the default settings, but for the throttles and a model that answers at once.
func newBeckon(b *testing.B, groupSize int) *contender {
	c := newContender(b, groupSize)
	c.useBackend(config.BackendOpenAI)
	set(c.install, "bot.hourly_cap", 0)
	c.Launch = func() { c.Start() }
	c.Teach = c.teachLessons
	return c
}

// teachLessons has the owner teach ten notes, a list and a document of about 30 pages, all in the chat's own words.
func (c *contender) teachLessons() {
	words := newBabble() // The contender's own must stay in step with the other side's.
	for i := range 10 {
		note := fmt.Sprintf("!remember rule%d says %s", i, words.sentence())
		contains(c.t, c.ReplyTo(c.Owner.Says(c.Group, note)).Text, "Note saved.")
	}
	items := c.Owner.Says(c.Group, "@claude add milk, eggs, jam, bread and tea to the shopping list")
	contains(c.t, c.ReplyTo(items).Text, "Added: milk")
	var handbook strings.Builder
	for range 1_000 {
		handbook.WriteString(words.sentence() + ".\n")
	}
	c.Run("documents", "add", "--group", c.Group.Name(), c.FileNamed("Handbook.txt", []byte(handbook.String())))
}

// newEcho takes over the device that "beckon login" paired.
func newEcho(b *testing.B, groupSize int) *contender {
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", program("echo"), "./echo").CombinedOutput(); err != nil {
		b.Fatalf("build the echo client: %v\n%s", err, output)
	}
	c := newContender(b, groupSize)
	c.Launch = func() {
		cmd := exec.Command(program("echo"), c.Home.WhatsApp())
		cmd.Env = c.Env
		c.Bot = spawn(b, cmd)
		c.Bot.Await(`connected`)
	}
	c.Teach = func() {}
	return c
}

// Chatter has the members say so many things, none of them to the bot.
func (c *contender) Chatter(messages int) {
	for i := range messages {
		c.members[i%min(len(c.members), 10)].Says(c.Group, c.sentence())
	}
}

// Trip times a question from its encryption to its reply's decryption.
func (c *contender) Trip() time.Duration {
	question, began := c.question(), time.Now()
	c.ReplyTo(c.Dana.Says(c.Group, question))
	defer func() { <-time.After(settling) }()
	return time.Since(began)
}

// Warm starts it, and gives it lessons, a conversation with reactions to read, and some first questions.
func (c *contender) Warm() *contender {
	c.Launch()
	c.Teach()
	c.chatterAndReact(300)
	c.WhatsApp.WaitAllConfirmed()
	for range warmUp {
		c.Trip()
	}
	return c
}

// medianTrips asks each side in turn, so that the machine's load falls on all alike.
func medianTrips(rounds int, sides ...*contender) []float64 {
	trips := make([][]time.Duration, len(sides))
	for range rounds {
		for i, side := range sides {
			trips[i] = append(trips[i], side.Trip())
		}
	}
	var medians []float64
	for _, times := range trips {
		medians = append(medians, quantileMillis(times, 0.5))
	}
	return medians
}

func quantileMillis(times []time.Duration, q float64) float64 {
	return slices.Sorted(slices.Values(times))[int(q*float64(len(times)-1))].Seconds() * 1000
}

// figures reports metrics by their units, in place of the time per iteration.
func figures(b *testing.B, byUnit map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range byUnit {
		b.ReportMetric(value, unit)
	}
}

// babble makes words with the skewed frequencies of a language, the commonest being function words.
type babble struct {
	ranks  *rand.Zipf
	dice   *rand.Rand
	common []string
}

func newBabble() babble {
	dice := rand.New(rand.NewPCG(1, 2))
	return babble{
		rand.NewZipf(dice, 1.07, 2.7, 50_000), dice,
		strings.Fields("the i to a you and it is that of in for we on have my so be was with are this but not at do can just what me if about when did who"),
	}
}

func (b babble) word() string {
	rank := b.ranks.Uint64()
	if rank < uint64(len(b.common)) {
		return b.common[rank]
	}
	var word []byte
	for ; rank > 0; rank /= 40 {
		word = append(word, "bdfgkmnp"[rank%8], "aoiuw"[rank/8%5])
	}
	return string(word)
}

func (b babble) sentence() string {
	words := make([]string, 3+b.dice.IntN(15))
	for i := range words {
		words[i] = b.word()
	}
	return strings.Join(words, " ")
}

// question has three words for recall to look up, as common as they are in the chat.
func (b babble) question() string {
	var topics []string
	for len(topics) < 3 {
		if word := b.word(); !slices.Contains(b.common, word) {
			topics = append(topics, word)
		}
	}
	return fmt.Sprintf("@claude when did we %s the %s %s?", topics[0], topics[1], topics[2])
}

// pid is a process that /proc describes.
type pid int

func (p *process) PID() pid { return pid(p.cmd.Process.Pid) }

// mebibytes reads a field of the status file, and is 0 once the process has ended. The peak comes
// from here because the one in getrusage includes the parent's memory at the fork.
func (p pid) mebibytes(field string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p))
	_, rest, _ := strings.Cut(string(status), field+":")
	size, _, _ := strings.Cut(rest, "kB")
	kibibytes, _ := strconv.ParseFloat(strings.TrimSpace(size), 64)
	return kibibytes / 1024
}

func (p pid) Resident() float64 { return p.mebibytes("VmRSS") }
func (p pid) Peak() float64     { return p.mebibytes("VmHWM") }

// numbers reads a file of each thread.
func (p pid) numbers(t testing.TB, file string) (byThread [][]int) {
	threads, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", p))
	must(t, err)
	for _, thread := range threads {
		text, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%s/%s", p, thread.Name(), file))
		must(t, err)
		var numbers []int
		for field := range strings.FieldsSeq(string(text)) {
			number, err := strconv.Atoi(field)
			must(t, err)
			numbers = append(numbers, number)
		}
		byThread = append(byThread, numbers)
	}
	return byThread
}

// CPU is the time that the process has run for.
func (p pid) CPU(t testing.TB) (total time.Duration) {
	for _, thread := range p.numbers(t, "schedstat") {
		total += time.Duration(thread[0])
	}
	return total
}

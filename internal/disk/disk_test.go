package disk

import (
	"os/exec"
	"strconv"
	"strings"
	"testing"
)

func TestTheSizeIsTheOneThatTheSystemGives(t *testing.T) {
	folder := t.TempDir()
	output, err := exec.Command("df", "-Pk", folder).Output()
	if err != nil {
		t.Fatal(err)
	}
	space, err := Measure(folder)
	if err != nil {
		t.Fatal(err)
	}
	hasSize := strings.Contains(string(output), " "+strconv.FormatInt(space.Total>>10, 10)+" ")
	if !hasSize || space.Free <= 0 || space.Free > space.Total {
		t.Errorf("got %+v, and df says %s", space, output)
	}
}

func TestTheMarksSuitLargeAndSmallDisks(t *testing.T) {
	for _, c := range []struct {
		freeMiB, totalMiB     int64
		isNearlyFull, hasRoom bool
	}{
		{499, 1 << 20, true, false},
		{500, 1 << 20, false, false},
		{1000, 1 << 20, false, true},
		{9, 100, true, false},
		{20, 100, false, true},
		{0, 0, false, true},
	} {
		space := Space{Free: c.freeMiB << 20, Total: c.totalMiB << 20}
		if space.IsNearlyFull() != c.isNearlyFull || space.HasRoom() != c.hasRoom {
			t.Errorf("%+v: got %t and %t", c, space.IsNearlyFull(), space.HasRoom())
		}
	}
}

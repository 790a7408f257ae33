package speech

import (
	"slices"
	"testing"
)

func FuzzAVideoThatPassesIsWithinTheLimits(f *testing.F) {
	f.Add([]byte("#tb 0: 1/25\n#dimensions 0: 640x480\n0, 0, 0, 1, 10, 0x0\n1, 0, 0, 1, 10, 0x0\n0, 1, 50, 1, 10, 0x0\n"))
	f.Add([]byte("#tb 0: 1/25\n#dimensions 0: 4294967296x4294967296\n0, 0, 0, 1,\n"))
	f.Fuzz(func(t *testing.T, listing []byte) {
		listed := parsePacketList(listing)
		if listed.checkLimits() != nil {
			return
		}
		if float64(listed.width)*float64(listed.height) > maxVideoPixels || listed.length() > maxVideoLength {
			t.Errorf("%d by %d pixels and %v passed", listed.width, listed.height, listed.length())
		}
		moments := listed.spreadMoments(6)
		if !slices.IsSorted(moments) || moments[0] < 0 || moments[len(moments)-1] > listed.length() {
			t.Errorf("the moments %v are not in order within %v", moments, listed.length())
		}
	})
}

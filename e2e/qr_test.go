package e2e

import (
	"strings"
	"testing"

	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"
)

// decodeQR reads a code drawn in light half blocks on a dark terminal.
func decodeQR(t *testing.T, drawing string) string {
	t.Helper()
	const scale = 4
	lines := strings.Split(strings.TrimSpace(drawing), "\r\n")
	lines = lines[:len(lines)-1] // The last is half margin and half the terminal's own background.
	picture, err := gozxing.NewBitMatrix(scale*len([]rune(lines[0])), 2*scale*len(lines))
	must(t, err)
	for y, line := range lines {
		for x, cell := range []rune(line) {
			for half, light := range []string{"█▀", "█▄"} {
				if !strings.ContainsRune(light, cell) {
					must(t, picture.SetRegion(scale*x, scale*(2*y+half), scale, scale))
				}
			}
		}
	}
	bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
	must(t, err)
	result, err := qrcode.NewQRCodeReader().Decode(bitmap, map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_PURE_BARCODE: true})
	must(t, err)
	return result.GetText()
}

// Command ggml converts a Whisper model, as OpenAI publishes it, to whisper.cpp's format for the tests.
//
//	go run ./internal/programtest/ggml FOLDER OUTPUT
//
// The folder holds config.json, preprocessor_config.json, vocab.json and model.safetensors.
package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
)

const magic = 0x67676d6c

type dimensions struct {
	Vocabulary  int `json:"vocab_size"`
	Width       int `json:"d_model"`
	Mels        int `json:"num_mel_bins"`
	AudioWindow int `json:"max_source_positions"`
	AudioHeads  int `json:"encoder_attention_heads"`
	AudioLayers int `json:"encoder_layers"`
	TextWindow  int `json:"max_target_positions"`
	TextHeads   int `json:"decoder_attention_heads"`
	TextLayers  int `json:"decoder_layers"`
}

type model struct{ bytes.Buffer }

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: ggml FOLDER OUTPUT")
	}
	if err := convert(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func convert(folder, output string) error {
	d, dimensionsErr := readJSON[dimensions](folder, "config.json")
	mel, melErr := readJSON[struct {
		Filters [][]float32 `json:"mel_filters"`
	}](folder, "preprocessor_config.json")
	vocabulary, vocabularyErr := readJSON[map[string]int](folder, "vocab.json")
	weights, weightsErr := os.ReadFile(filepath.Join(folder, "model.safetensors"))
	if err := errors.Join(dimensionsErr, melErr, vocabularyErr, weightsErr); err != nil {
		return err
	}
	var m model
	m.numbers(magic, d.Vocabulary, d.AudioWindow, d.Width, d.AudioHeads, d.AudioLayers,
		d.TextWindow, d.Width, d.TextHeads, d.TextLayers, d.Mels, halfPrecision)
	m.numbers(len(mel.Filters), len(mel.Filters[0]))
	for _, filter := range mel.Filters {
		for _, weight := range filter {
			m.numbers(int(math.Float32bits(weight)))
		}
	}
	m.tokens(vocabulary)
	if err := m.tensors(weights); err != nil {
		return err
	}
	return os.WriteFile(output, m.Bytes(), 0o644)
}

func readJSON[T any](folder, name string) (value T, _ error) {
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		return value, fmt.Errorf("read %s: %w", name, err)
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, fmt.Errorf("read %s: %w", name, err)
	}
	return value, nil
}

func (m *model) numbers(values ...int) {
	for _, value := range values {
		m.Write(binary.LittleEndian.AppendUint32(m.AvailableBuffer(), uint32(value)))
	}
}

// tokens undoes the vocabulary's spelling, in which unprintable bytes are the runes from 256 up.
func (m *model) tokens(vocabulary map[string]int) {
	var unprintable []byte
	for b := range 256 {
		if b <= ' ' || b >= 0x7f && b <= 0xa0 || b == 0xad {
			unprintable = append(unprintable, byte(b))
		}
	}
	tokens := make([][]byte, len(vocabulary))
	for spelling, id := range vocabulary {
		for _, r := range spelling {
			if r >= 256 {
				r = rune(unprintable[r-256])
			}
			tokens[id] = append(tokens[id], byte(r))
		}
	}
	m.numbers(len(tokens))
	for _, token := range tokens {
		m.numbers(len(token))
		m.Write(token)
	}
}

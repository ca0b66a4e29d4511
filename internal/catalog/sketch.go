package catalog

// A sketch is a Bloom filter of a text's runs of four bytes. One pass over the text
// then rules out nearly every phrase that is not in it, however many there are.
type sketch [1 << 9]uint64

func slot(run uint32) (word uint32, bit uint64) {
	hash := run * 0x9E3779B1 >> 17 // The top 15 bits of a multiplicative hash.
	return hash >> 6, 1 << (hash & 63)
}

func (s *sketch) add(text string) {
	var run uint32
	for i := range len(text) {
		run = run<<8 | uint32(text[i])
		word, bit := slot(run)
		s[word] |= bit
	}
}

// mayHold is true of every part of the text, and of few other strings.
func (s *sketch) mayHold(phrase string) bool {
	var run uint32
	for i := range len(phrase) {
		run = run<<8 | uint32(phrase[i])
		if word, bit := slot(run); i >= 3 && s[word]&bit == 0 {
			return false
		}
	}
	return true
}

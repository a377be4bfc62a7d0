// The polarities of the sorted slots. The including shader declares `polarities`.

uint polarityAt(uint slot) {
    return AT(polarities, slot) % mostPolarities; // a faulty device may hold any number
}

// The table of pushes in shared memory, because a GPU reads uniforms slowly when its threads want different ones.

shared float couplings[mostPolarities * mostPolarities];

// Every invocation of the group must call it.
void loadCouplings() {
    if (has(OPTIONS, coupled)) {
        uint cell = gl_LocalInvocationID.x;
        couplings[cell] = couplingOf(cell / mostPolarities, cell % mostPolarities);
        barrier();
    }
}

float sharedCoupling(uint polarity, uint other) {
    return couplings[polarity * mostPolarities + other];
}

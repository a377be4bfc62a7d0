/* A wizard casts until the mana around her runs low, rests, and casts again. */
#include <manafield/manafield.h>

#include <stdio.h>

int main(int count, char** words) {
    mf_sim* field;
    mf_error error;
    if (mf_create(count > 1 ? words[1] : "mana", NULL, &field, &error) != MF_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const mf_cost cost = {.disc = {800, 450, 100, MF_BOTH}, .most = 40};
    for (int frame = 0; frame <= 600; ++frame) { /* 20 seconds at 30 frames a second */
        size_t got;
        if ((frame < 120 ? frame % 15 == 0 : frame == 600) && mf_spend(field, &cost, &got) == MF_OK)
            printf("%4.1f s: a cast at %3zu%% power\n", frame / 30.0, 100 * got / cost.most);
        mf_advance(field, 1.0 / 30, 0, NULL);
    }
    mf_destroy(field);
    return 0;
}

// Stands for a game engine that loads the library as a plug-in: manafield_host LIBRARY unload|fault
#include <dlfcn.h>
#include <manafield/manafield.h>

#include <cstdio>
#include <fstream>
#include <string>
#include <thread>

#define CALL(name) reinterpret_cast<decltype(&(name))>(dlsym(library, #name))

namespace {

mf_sim* create(void* library, mf_engine engine) {
    const mf_options options{engine, 0, nullptr, 0};
    mf_sim* field = nullptr;
    CALL(mf_create)("screen-20k", &options, &field, nullptr);
    return field;
}

int unloadAgainAndAgain(const char* path) {
    for (const mf_engine engine : {MF_CPU, MF_CPU, MF_AUTO, MF_CPU, MF_GPU, MF_CPU}) {
        void* library = dlopen(path, RTLD_NOW);
        mf_sim* field = create(library, engine);
        if (CALL(mf_step)(field, 3) != MF_OK)
            return 1;
        CALL(mf_destroy)(field);
        dlclose(library);
        std::this_thread::sleep_for(std::chrono::milliseconds(20)); // for idle workers to stir
    }
    return 0;
}

/// Under the mock GPU.
int outliveAFault(void* library) {
    mf_sim* field = create(library, MF_AUTO);
    const auto report = [&](mf_status status) {
        mf_info info{};
        CALL(mf_get_info)(field, &info);
        std::printf("engine %d, step %d: %s\n", info.engine, static_cast<int>(info.step),
                    status == MF_OK ? "ok" : CALL(mf_last_error)(field));
    };
    report(CALL(mf_step)(field, 2));
    const void* bytes = nullptr;
    std::size_t size = 0;
    CALL(mf_save)(field, &bytes, &size);
    std::ofstream("gpu-lost").put(' ');
    report(CALL(mf_step)(field, 1));
    std::remove("gpu-lost");
    report(CALL(mf_save)(field, &bytes, &size));
    report(CALL(mf_restore)(field, bytes, size));
    report(CALL(mf_step)(field, 1));
    CALL(mf_destroy)(field);
    return 0;
}

} // namespace

int main(int count, char** words) {
    if (count != 3)
        return 2;
    return std::string(words[2]) == "unload" ? unloadAgainAndAgain(words[1])
                                             : outliveAFault(dlopen(words[1], RTLD_NOW));
}

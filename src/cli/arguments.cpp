#include "cli/arguments.hpp"

#include "cli/commands.hpp"
#include "core/errors.hpp"
#include "core/text.hpp"
#include "io/catalogue.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace manafield::cli {

namespace {

using Read = std::function<void(const std::string&)>;

glm::ivec2 parseSize(const std::string& typed) {
    const std::size_t cross = typed.find_first_of("xX");
    if (cross == std::string::npos)
        throw InputError(fmt::format("--size looks like 1280x720, not '{}'", typed));
    const ParameterInfo side{.key = "each side of --size", .valid = {16, 8192}, .type = ValueType::whole};
    return {side.parse(typed.substr(0, cross)), side.parse(typed.substr(cross + 1))};
}

/// Declares the options of one command.
class Syntax {
public:
    Syntax(CLI::App& app, Options& options) : app_(app), options_(options) { app.allow_extras(); }

    Syntax& text(const std::string& name, const std::string& kind, const std::string& help, const Read& read) {
        app_.add_option(name, help)->type_name(kind)->expected(1)->take_all()->each(read);
        return *this;
    }

    template <class Number>
    Syntax& number(const std::string& name, const std::string& help, Interval valid, Number& target) {
        const ValueType type = std::is_same_v<Number, std::optional<double>> || std::is_same_v<Number, double>
                                   ? ValueType::number
                                   : ValueType::whole;
        return text(name, type == ValueType::whole ? "N" : "X", help, [=, &target](const std::string& typed) {
            target = Number(ParameterInfo{.key = name, .valid = valid, .type = type}.parse(typed));
        });
    }

    Syntax& flag(const std::string& name, const std::string& help, bool& target) {
        app_.add_flag(name, target, help);
        return *this;
    }

    Syntax& json() { return flag("--json", "Print one JSON object and nothing else", options_.json); }

    Syntax& device() {
        return text("--device", "WHICH",
                    "The GPU: its number in manafield info, a part of its name, or software",
                    [&options = options_](const std::string& typed) { options.device = typed; });
    }

    Syntax& simulating(bool manyScenes) {
        Options& options = options_;
        app_.add_option("SCENE", options.scenes, "A built-in name, a .toml scene or a .mfsave")
            ->expected(0, -1)
            ->type_name("");
        mostScenes_ = manyScenes ? SIZE_MAX : 1;
        text("--engine", "NAME", "auto, gpu, cpu or reference", [&options](const std::string& typed) {
            constexpr std::array<std::string_view, 4> names{engineNames[0], engineNames[1], engineNames[2],
                                                            "auto"};
            const std::size_t index = chooseName("--engine", typed, names);
            options.engine =
                index < engineNames.size() ? std::optional(static_cast<EngineKind>(index)) : std::nullopt;
        });
        text("--solver", "NAME", "auto, direct, cells or mesh", [&options](const std::string& typed) {
            options.solver = static_cast<Solver>(chooseName("--solver", typed, solverNames));
        });
        number("--threads", "CPU threads; 0 is one per core", {0, 1024}, options.threads);
        text("--set", "KEY=VALUE", "Override a scene key, such as rules.range=12; repeatable",
             [&options](const std::string& typed) { options.settings.push_back(typed); });
        text("--seed", "N", "Short for --set seed=N",
             [&options](const std::string& typed) { options.settings.push_back("seed=" + typed); });
        text("--shaders", "DIR", "Read the shaders from a folder",
             [&options](const std::string& typed) { options.shaders = typed; });
        return device().json();
    }

    Syntax& writing() {
        Options& options = options_;
        text("--out", "FILE",
             "Write .csv particles, a .toml scene, a .mfsave, a .png, or an .mp4 or .gif film; repeatable",
             [&options](const std::string& typed) { options.outputs.emplace_back(typed); });
        text("--log", "FILE", "Write a .csv row for each step",
             [&options](const std::string& typed) { options.log = typed; });
        text("--effects", "FILE", "The effects of the window and of films: a .toml file, or none",
             [&options](const std::string& typed) {
                 options.effectsOff = lowerCase(typed) == "none";
                 options.effects = options.effectsOff ? std::nullopt : std::optional(typed);
             });
        text("--size", "WxH", "The size of pictures and films, such as 1280x720",
             [&options](const std::string& typed) { options.film.size = parseSize(typed); });
        return number("--fps", "A film's frames per simulated second; 30 by default", {0.01, 1000},
                      options.film.framesPerSecond);
    }

    Syntax& measuring(const std::string& outHelp) {
        RefillTrial& trial = options_.trial;
        simulating(false).text(
            "--out", "FILE", outHelp + "; repeatable",
            [&options = options_](const std::string& typed) { options.outputs.emplace_back(typed); });
        number("--radius", "Of the disc; 100 by default", {anyPositive.low, largestValue}, trial.radius);
        text("--polarity", "NAME", "Empty and count only this polarity; all by default",
             [&trial](const std::string& typed) { trial.polarity = typed; });
        text("--terrain", "NAME", "Measure only this terrain; by default, each one",
             [&trial](const std::string& typed) { trial.terrain = typed; });
        text("--at", "X,Y", "Measure only this position", [&trial](const std::string& typed) {
            const std::size_t comma = typed.find(',');
            if (comma == std::string::npos)
                throw InputError("--at needs a position, such as 800,450");
            const ParameterInfo coordinate{.key = "--at", .valid = anyCoordinate};
            trial.at = {coordinate.parse(typed.substr(0, comma)), coordinate.parse(typed.substr(comma + 1))};
        });
        number("--sites", "How many places to average over; 32 by default", {1, 10'000}, trial.sites);
        return number("--seconds", "How long to wait for a refill; 300 simulated seconds by default",
                      {1e-3, 1e7}, trial.patience);
    }

    /// Call once unknown options are ruled out, whose values would pass for scenes.
    void checkSceneCount() const {
        if (options_.scenes.size() > mostScenes_)
            throw InputError(fmt::format("unexpected '{}': only verify and bench take more than one scene",
                                         options_.scenes.back()));
    }

private:
    std::size_t mostScenes_ = 0;
    CLI::App& app_;
    Options& options_;
};

constexpr Interval anySteps{0, 1e15};

struct CommandRow {
    std::string_view name;
    std::string_view help;
    int (*command)(const Options&);
    void (*declare)(Syntax&, Options&);
};

constexpr CommandRow windowCommand{
    "", "A particle field simulator. With no command, it opens the window.", window,
    [](Syntax& syntax, Options& options) {
        syntax.simulating(false).writing().flag("--paused", "Start paused", options.paused);
        syntax.number("--frames", "Close after this many frames", anySteps, options.frames);
        syntax.text("--inspect", "FILE",
                    "Keep a .json file of the window's controls and state, for scripts that drive it",
                    [&options](const std::string& typed) { options.inspect = typed; });
    }};

constexpr std::array<CommandRow, 9> commands{{
    {"run", "Run a scene without a display", run,
     [](Syntax& syntax, Options& options) {
         syntax.simulating(false).writing().number("--steps", "How many steps", anySteps, options.steps);
         syntax.number("--seconds", "Or how much simulated time; 10 by default", {0, largestValue},
                       options.seconds);
     }},
    {"verify", "Compare every engine and solver with the reference", verify,
     [](Syntax& syntax, Options& options) {
         syntax.simulating(true).number("--steps", "Compare only the step after this many", anySteps,
                                        options.steps);
     }},
    {"self-test", "Check the GPU briefly, and renew what the auto engine remembers of it", selfTest,
     [](Syntax& syntax, Options&) { syntax.device().json(); }},
    {"bench", "Time whole steps and each stage", bench,
     [](Syntax& syntax, Options& options) {
         syntax.simulating(true).number("--steps", "Time exactly this many steps", {1, 1e7}, options.steps);
     }},
    {"measure", "Empty a disc of a settled field, and time its refill", measure,
     [](Syntax& syntax, Options&) {
         syntax.measuring("Write the refill curve as a .png or .svg chart, or as .csv");
     }},
    {"sweep", "Measure over a grid of values", sweep,
     [](Syntax& syntax, Options& options) {
         syntax.measuring("Write the .csv table, or a .png or .svg chart");
         syntax.text("--vary", "KEY=VALUES",
                     "A scene key and A,B,C or FROM..TO:N or FROM..TO:N:log; repeatable",
                     [&options](const std::string& typed) { options.variations.push_back(typed); });
         syntax.text("--shard", "I/N", "Do only the I-th of N parts, from 1",
                     [&options](const std::string& typed) { options.shard = typed; });
     }},
    {"tune", "Find the rules that give a refill time", tune,
     [](Syntax& syntax, Options& options) {
         syntax.measuring("Write the tuned .toml scene");
         syntax.number("--refill", "The seconds in which an emptied disc should be half full again",
                       {1e-3, 1e6}, options.refill);
         syntax.text("--adjust", "KEY", "The scene key to change; rules.range by default",
                     [&options](const std::string& typed) { options.adjust = typed; });
     }},
    {"scenes", "List the built-in scenes", scenes, [](Syntax& syntax, Options&) { syntax.json(); }},
    {"info", "Show the version, devices, GL limits and SIMD target", info,
     [](Syntax& syntax, Options&) { syntax.device().json(); }},
}};

[[noreturn]] void rejectExtra(const CLI::App& app, const std::string& word) {
    if (!word.starts_with('-'))
        throw InputError(
            fmt::format("unexpected '{}'. The usage is: {} [SCENE] [OPTIONS]", word, app.get_name()));
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options())
        if (option->nonpositional())
            names.push_back(option->get_name());
    const std::string name = word.substr(0, word.find('='));
    throw InputError(fmt::format("{} has no option {}; {}", app.get_name(), name,
                                 suggestName(name, std::vector<std::string_view>(names.begin(), names.end()))));
}

/// A first word that is neither a command nor a scene may be a misspelling of either.
void requireKnown(const std::string& word) {
    if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
        std::filesystem::exists(word + ".toml"))
        return;
    const std::vector<BuiltInScene> scenes = builtInScenes();
    std::vector<std::string_view> names;
    names.reserve(commands.size() + scenes.size());
    for (const CommandRow& row : commands)
        names.push_back(row.name);
    for (const BuiltInScene& scene : scenes)
        names.emplace_back(scene.name);
    chooseName("the command or scene", word, names);
}

/// The position of the command's name: the first word that is not an option or an option's value.
std::size_t commandPosition(const std::vector<std::string>& words) {
    std::size_t at = 0;
    while (at < words.size() && words[at].starts_with('-'))
        at += words[at] == "--json" || words[at] == "--paused" || words[at].find('=') != std::string::npos ? 1U
                                                                                                           : 2U;
    return at;
}

} // namespace

Invocation parseArguments(int count, const char* const* words) {
    std::vector<std::string> rest(words + 1, words + count);
    if (!rest.empty() && rest.front() == "help") {
        rest.erase(rest.begin());
        rest.emplace_back("--help");
    }
    const CommandRow* chosen = &windowCommand;
    if (const std::size_t at = commandPosition(rest); at < rest.size()) {
        for (const CommandRow& row : commands)
            if (row.name == lowerCase(rest[at]))
                chosen = &row;
        if (chosen != &windowCommand)
            rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(at));
        else if (at == 0)
            requireKnown(rest[at]);
    }

    Invocation invocation{chosen->command, {}};
    CLI::App app{std::string(chosen->help), std::string(trimmed(fmt::format("manafield {}", chosen->name)))};
    app.set_version_flag("--version", "manafield " MANAFIELD_VERSION);
    Syntax syntax(app, invocation.options);
    chosen->declare(syntax, invocation.options);
    if (chosen == &windowCommand) {
        std::string footer = "Commands, each with its own --help:";
        for (const CommandRow& row : commands)
            footer += fmt::format("\n  {:<28}{}", row.name, row.help);
        app.footer(footer);
    }

    try {
        std::reverse(rest.begin(), rest.end()); // as CLI11 takes them
        app.parse(rest);
    } catch (const CLI::Success& answered) {
        app.exit(answered);
        return {};
    } catch (const CLI::ParseError& error) {
        if (app.remaining().empty())
            throw InputError(error.what());
    }
    if (const std::vector<std::string> extras = app.remaining(); !extras.empty())
        rejectExtra(app, extras.front());
    syntax.checkSceneCount();
    return invocation;
}

} // namespace manafield::cli

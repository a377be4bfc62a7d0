#include "engines/gpu/gpu_engine.hpp"

#include "engines/common/constants.hpp"
#include "engines/gpu/discs.hpp"
#include "engines/gpu/solvers.hpp"
#include "engines/gpu/tile_buffer.hpp"
#include "engines/gpu/wall_stage.hpp"
#include "platform/gl_device.hpp"

#include <fmt/format.h>

#include <bit>

namespace manafield {

namespace {

/// What a force field costs a particle.
constexpr double pairsPerForceField = 2;

class GpuEngine final : public Engine {
public:
    GpuEngine(const gl::ShaderSources& shaders, unsigned threads)
        : threads_(threads), queue_(shaders), tiles_(threads) {
        particles_.resize(0);

        overlaps_.resize(0);
    }

    EngineKind kind() const override { return EngineKind::gpu; }
    std::string device() const override { return device_.renderer; }

    /// Fitted to `manafield bench` on an H100. A software device has neither its speed, width nor fixed costs.
    std::optional<Costs> costs() const override {
        const double slower = device_.software ? 5000 : 1;
        return Costs{.width = device_.software ? 1.0 : 60'000.0,
                     .directPair = 0.00065 * slower,
                     .listedPair = 0.001 * slower,
                     .nearPair = 0.0011 * slower,
                     .row = 0.015 * slower,
                     .cell = 0.01 * slower,
                     .meshStep = device_.software ? 5e5 : 2e4,
                     .meshParticle = 0.04 * slower,
                     .meshNode = 0.2 * slower,
                     .step = device_.software ? 5e5 : 1e5,
                     .check = device_.software ? 1e5 : 1e4,
                     .checkRow = device_.software ? 1e4 : 4,
                     .clumpingSlack = 4,
                     .longestMeshSide = shared::longestGpuLine,
                     .mostMeshNodes = device_.storageBlockBytes / (3 * sizeof(glm::vec2)),
                     .mostCells = std::min<std::size_t>(device_.storageBlockBytes / 8, 1U << 25U)};
    }

    double slowness() override { return 1e9 / queue_.pairsPerSecond() / costs().value().directPair; }

    bool failed() const override { return fault_.has_value(); }

    void load(const Torus& world, std::span<const Particle> particles) override {
        requireCapacity(particles.size());
        write(0, particles);
        newcomers_.clear();
        count_ = particles.size();
        possible_ = 0;
        for (const Particle& particle : particles)
            possible_ |= setOf(particle.polarity);
        world_ = world;
    }

    void add(std::span<const Particle> particles) override {
        requireCapacity(particles_.slots() + newcomers_.size() + particles.size());
        newcomers_.insert(newcomers_.end(), particles.begin(), particles.end());
    }

    std::vector<Particle> particles() const override {
        return onDevice([&] { return readParticles(); });
    }

    std::vector<Particle> particlesIn(Place low, Place high) override {
        return onDevice([&] { return readBox(low, high); });
    }

    Dots dots() override {
        return onDevice([&] {
            uploadNewcomers();
            auto copy = std::make_shared<gl::Buffer>("dots");
            copy->resize(particles_.places.bytes());
            queue_.begin({}, nullptr);
            queue_.run({"dots"}, gl::groupsFor(particles_.slots(), shared::groupSize),
                       {particles_.places, particles_.bodies, *copy}, glm::uvec4(particles_.slots(), 0, 0, 0));
            glFinish(); // another context may draw it
            gl::requireNoReset();
            return copy;
        });
    }

    Patches patches(const PatchGrid& grid) override {
        return onDevice([&] { return sumPatches(grid); });
    }

    std::optional<Report> step(const Rules& rules, const Plan& plan, const Request& request,
                               const ErrorCheck& check) override {
        return onDevice([&] { return runStep(rules, plan, request, check); });
    }

    Report resolve(const Request& request) override {
        return onDevice([&] {
            uploadNewcomers();
            runDiscs(request);
            const gpu::Results results = queue_.finish();
            gpu::requireSorted(results.totals, count_);
            return settle(gpu::reportOf(results, queue_.constants(), count_, possible_));
        });
    }

    std::vector<Census> takeInTurn(std::span<const Taker> takers) override {
        return onDevice([&] { return takeInWaves(takers); });
    }

    std::vector<Push> pushes(const Rules& rules, const Plan& plan) override {
        return onDevice([&] { return readPushes(rules, plan); });
    }

private:
    /// After one fault, nothing that the device holds is believed again.
    template <class Work>
    std::invoke_result_t<Work> onDevice(Work work) const {
        try {
            if (!fault_)
                return work();
        } catch (const gl::Fault& fault) {
            fault_ = fault.what();
        }
        throw gl::Fault(*fault_);
    }

    std::vector<Particle> read(const gpu::ParticleBuffers& buffers, std::size_t count) const {
        const auto places = buffers.places.read<Place>();
        const auto bodies = buffers.bodies.read<shared::Body>();
        std::vector<Particle> living;
        living.reserve(count + newcomers_.size());
        for (std::size_t slot = 0; slot < places.size(); ++slot)
            if (!shared::isDeleted(places[slot]))
                living.push_back(Particle::of(places[slot], bodies[slot]));
        gpu::requireSense(living, count, highestId_, possible_);
        return living;
    }

    /// Between steps, the sorted copy is free to hold them.
    std::vector<Particle> readBox(Place low, Place high) {
        uploadNewcomers();
        shared::StepConstants constants{};
        constants.slots = static_cast<std::uint32_t>(particles_.slots());
        sorted_.resize(constants.slots);
        queue_.begin(constants, nullptr);
        queue_.markSorted(count_);
        queue_.run({"box"}, gl::groupsFor(constants.slots, shared::groupSize),
                   {particles_.places, particles_.bodies, sorted_.places, sorted_.bodies, queue_.results()},
                   glm::uvec4(low, high));
        const gpu::Results results = queue_.finish();
        gpu::requireSorted(results.totals, count_);
        sorted_.resize(std::min<std::size_t>(results.totals.offers, count_));
        return read(sorted_, results.totals.offers);
    }

    std::vector<Particle> readParticles() const {
        std::vector<Particle> living = read(particles_, count_);
        living.insert(living.end(), newcomers_.begin(), newcomers_.end());
        return living;
    }

    Patches sumPatches(const PatchGrid& grid) {
        uploadNewcomers();
        shared::StepConstants constants{};
        constants.planes = grid.groupCount();
        for (const Polarity polarity : firstPolarities())
            constants.polarities[indexOf(polarity)].plane = grid.groups[polarity];
        Patches patches(grid);
        patches_.resize(patches.words().size() * sizeof(std::uint32_t));
        patches_.clear();
        queue_.begin(constants, nullptr);
        queue_.run({"patches"}, gl::groupsFor(particles_.slots(), shared::groupSize),
                   {particles_.places, particles_.bodies, patches_},
                   glm::uvec4(grid.cells, particles_.slots(), std::bit_cast<std::uint32_t>(grid.maxSpeed)));
        patches.words() = patches_.read<std::uint32_t>();
        gpu::requireSense(patches, grid, count_);
        return patches;
    }

    std::optional<Report> runStep(const Rules& rules, const Plan& plan, const Request& request,
                                  const ErrorCheck& check) {
        uploadNewcomers();
        tiles_.use(request.terrain);
        shared::StepConstants constants = constantsOf(rules, plan);
        constants.reachEnds = discs_.upload(world_, walls() && !walls()->walls().empty(), request);
        constants.sampling = request.sampled ? 1 : 0;
        constants.nudgeKey = request.nudgeKey;
        addRequestTerms(constants, world_, rules, request);
        possible_ = rules.polarities.reachableFrom(possible_);
        constants.forceFields = static_cast<std::uint32_t>(request.forceFields.size());
        fields_.assign(forceFieldTermsOf(world_, request.forceFields));

        const std::vector<float> reaches = partnerReaches(world_, count_, rules, plan);
        constants.firstReach = reaches.empty() ? 0 : std::bit_cast<std::uint32_t>(reaches.front());

        const gpu::Results results = runToCompletion(constants, check.samples, [&] {
            sortAndPush(rules, plan);
            if (check.samples > 0)
                compare(rules, plan.check, check);
            for (const float reach : reaches)
                findPartners(reach, plan);
            if (canReact(rules, plan.present))
                react();
            move();
            discs_.run(queue_, sorted_, tiles_.words(), gizmoWindow(), highestId_ > UINT32_MAX);
        });
        Report report = gpu::reportOf(results, queue_.constants(), count_, possible_);
        if (check.samples > 0 &&
            !check.accepts(gpu::comparisonsOf(results, queue_.constants(), check.samples), report.closePairs))
            return std::nullopt;
        std::swap(particles_, sorted_);
        return settle(std::move(report));
    }

    std::vector<Census> takeInWaves(std::span<const Taker> takers) {
        uploadNewcomers();
        const std::vector<std::vector<std::size_t>> waves = gpu::wavesOf(world_, takers);
        gathered_.resize(0);
        gathered_.reserve((waves.size() * gpu::rowsOfTotals + takers.size()) * sizeof(shared::Tally));
        gathered_.reserveForReading(); // nothing may fail once particles have been taken
        std::vector<shared::StepConstants> constants;
        for (const std::vector<std::size_t>& wave : waves) {
            Request request;
            for (const std::size_t taker : wave)
                request.takers.push_back(takers[taker]);
            runDiscs(request);
            gathered_.append(queue_.results());
            constants.push_back(queue_.constants());
        }

        const std::vector<shared::Tally> rows = gathered_.read<shared::Tally>();
        const std::size_t living = count_;
        std::vector<Census> taken(takers.size());
        for (std::size_t wave = 0, row = 0; wave < waves.size(); row += gpu::rowsFor(constants[wave++])) {
            const gpu::Results results{std::span(rows).subspan(row, gpu::rowsFor(constants[wave]))};
            gpu::requireSorted(results.totals, living);
            const Report report = settle(gpu::reportOf(results, constants[wave], count_, possible_));
            for (std::size_t i = 0; i < waves[wave].size(); ++i)
                taken[waves[wave][i]] = report.taken[i];
        }
        return taken;
    }

    std::vector<Push> readPushes(const Rules& rules, const Plan& plan) {
        uploadNewcomers();
        runToCompletion(constantsOf(rules, plan), 0, [&] { sortAndPush(rules, plan); });
        const auto sums = sums_.read<shared::Sums>();
        const auto bodies = sorted_.bodies.read<shared::Body>();
        gpu::requireSense(sums);
        std::vector<Push> pushes(count_);
        for (std::size_t slot = 0; slot < count_; ++slot)
            pushes[slot] = pushOf(Particle::of({}, bodies[slot]).id, {sums[slot].push, sums[slot].slope},
                                  queue_.constants().motion);
        return pushes;
    }

    /// It also brings the walls on the device up to date.
    shared::StepConstants constantsOf(const Rules& rules, const Plan& plan) {
        shared::StepConstants constants = stepConstantsOf(world_, rules, plan);
        tiles_.use(walls());
        if (walls()) {
            constants.sight = tiles_.useSights(rules, plan.sight);
            if (device_.software)
                constants.sight.window = gpu::sightWindowOf(*walls(), plan.sight.cutoff);
        }
        tiles_.upload(constants);
        return constants;
    }

    void requireCapacity(std::size_t slots) const {
        if (slots > mostParticles_)
            throw gl::Error(fmt::format("{} holds at most {} particles. Use fewer, or --engine cpu",
                                        device_.renderer, mostParticles_));
    }

    void uploadNewcomers() {
        if (newcomers_.empty())
            return;
        write(particles_.slots(), newcomers_);
        count_ += std::exchange(newcomers_, {}).size();
    }

    /// In place of the slots from `first` on. Nothing changes if the device has no room.
    void write(std::size_t first, std::span<const Particle> particles) {
        std::vector<Place> places;
        std::vector<shared::Body> bodies;
        places.reserve(particles.size());
        bodies.reserve(particles.size());
        for (const Particle& particle : particles) {
            places.push_back(particle.place);
            highestId_ = std::max(highestId_, particle.id);
            possible_ |= setOf(particle.polarity);
            bodies.push_back(particle.body());
        }
        gpu::ParticleBuffers upload{gl::Buffer("new places", GL_STREAM_DRAW),
                                    gl::Buffer("new velocities and ids", GL_STREAM_DRAW)};
        upload.places.assign(places);
        upload.bodies.assign(bodies);
        particles_.reserve(first + particles.size());
        particles_.resize(first);
        particles_.places.append(upload.places);
        particles_.bodies.append(upload.bodies);
    }

    /// The stages write only to the sorted copy, so they can run again if a clump needed more passes than they
    /// had. Passes to spare change no bit of the result.
    template <class Stages>
    gpu::Results runToCompletion(shared::StepConstants constants, std::size_t comparisons, Stages stages) {
        constants.slots = static_cast<std::uint32_t>(particles_.slots());
        constants.count = static_cast<std::uint32_t>(count_);
        for (;;) {
            constants.passes = passes_;
            queue_.begin(constants, profile(), comparisons);
            stages();
            gpu::Results results = queue_.finish();
            gpu::requireSorted(results.totals, count_);
            const std::uint32_t most = results.totals.mostCandidates;
            passes_ = 1 + (most + most / 8) / shared::candidatesPerPass;
            if (most <= constants.passes * shared::candidatesPerPass)
                return results;
        }
    }

    void runDiscs(const Request& request) {
        shared::StepConstants constants{};
        constants.grid.unit = world_.unit();
        constants.count = static_cast<std::uint32_t>(particles_.slots());
        constants.reachEnds = discs_.upload(world_, walls() && !walls()->walls().empty(), request);
        constants.sampling = request.sampled ? 1 : 0;
        tiles_.use(walls());
        tiles_.upload(constants);
        queue_.begin(constants, nullptr);
        queue_.markSorted(count_);
        discs_.run(queue_, particles_, tiles_.words(), gizmoWindow(), highestId_ > UINT32_MAX);
    }

    void sortAndPush(const Rules& rules, const Plan& plan) {
        cells_.sort(queue_, particles_, sorted_);
        sums_.resize(count_ * sizeof(shared::Sums));
        std::unique_ptr<gpu::SolverStage>& solver = solvers_[plan.solver];
        if (!solver)
            solver = gpu::makeSolverStage(plan.solver, threads_);
        const std::uint32_t options = pairOptionsOf(rules, plan) & ~shared::fullPrecision; // a GPU's always is
        if (!walls() || !tiles_.allBesideWalls())
            solver->sum(queue_, {world_, rules, plan, sorted_.places, cells_, options}, sums_);
        queue_.endStage(Stage::push);
        if (walls())
            wallStage_.sum(queue_,
                           {world_, rules, plan, sorted_.places, cells_,
                            sightOptionsOf(world_, rules, plan) & ~shared::fullPrecision},
                           tiles_.words(), sums_);
    }

    void compare(const Rules& rules, const CheckPlan& plan, const ErrorCheck& check) {
        const gpu::Kernel kernel{"compare", lawOptionsOf(ForceLaw::of(rules)) | shared::coupled |
                                                shared::withFade | queue_.wallOptions() |
                                                (rules.core > 0 ? shared::withCore : 0)};
        queue_.forSlices(check.samples, (walls() ? gpu::pairsPerLongSight : 2) * plan.candidates,
                         [&](std::size_t first, std::size_t end) {
                             queue_.run(
                                 kernel, end - first,
                                 {sorted_.places, cells_.starts(), sums_, queue_.results(), cells_.polarities(),
                                  tiles_.words()},
                                 glm::uvec4(first, check.samples, check.key,
                                            std::bit_cast<std::uint32_t>(static_cast<float>(plan.reach))));
                         });
        queue_.endStage(Stage::check);
    }

    /// How many gizmos one pass takes. Each may need a line of sight across the whole world.
    std::uint32_t gizmoWindow() const {
        return device_.software && walls() ? gpu::sightWindowOf(*walls(), world_.diameter()) : INT32_MAX;
    }

    void move() {
        if (queue_.constants().nudgeKey != 0) {
            overlaps_.resize(count_ * sizeof(std::uint32_t));
            queue_.runInPasses({"overlaps"}, gpu::listedPasses(queue_, count_, 1),
                               {sorted_.places, cells_.starts(), overlaps_, queue_.results()});
        }
        const std::uint32_t fields = queue_.constants().forceFields;
        const std::uint32_t window = gizmoWindow();
        queue_.runInPasses(
            {"move", queue_.wallOptions()},
            {count_, gl::groupsFor(std::max(fields, 1U), window),
             (walls() ? gpu::pairsPerLongSight : pairsPerForceField) * std::min(fields, window)},
            {sorted_.places, sorted_.bodies, sums_, fields_, queue_.results(), tiles_.words(), overlaps_},
            window);
        queue_.endStage(Stage::move);
    }

    void findPartners(float reach, const Plan& plan) {
        const double neighbours = static_cast<double>(count_) * std::pow(2 * reach, 2) / world_.area();
        queue_.runInPasses({"partners", queue_.wallOptions()},
                           gpu::listedPasses(queue_, count_, std::max(neighbours, plan.candidates)),
                           {sorted_.places, sorted_.bodies, cells_.starts(), sums_, queue_.results(),
                            cells_.polarities(), tiles_.words()},
                           std::bit_cast<std::uint32_t>(reach));
    }

    void react() {
        queue_.run({"react"}, gl::groupsFor(count_, shared::groupSize),
                   {sorted_.places, sorted_.bodies, sums_, queue_.results(), cells_.polarities()});
        queue_.endStage(Stage::react);
    }

    Report settle(Report report) {
        for (const Turnover& turnover : report.reactions)
            count_ -= turnover.deleted();
        count_ -= report.withered.total();
        for (const auto* list : {&report.erased, &report.taken})
            for (const Census& census : *list)
                count_ -= census.total();
        return report;
    }

    gl::Device device_ = gl::Device::current();
    std::size_t mostParticles_ = mostGpuParticles();
    unsigned threads_;
    Torus world_;
    gpu::ParticleBuffers particles_;
    /// Of the slots that are not deleted.
    std::size_t count_ = 0;
    /// Added, and not yet on the device. Waiting makes one upload of many, and keeps them if it has no room.
    std::vector<Particle> newcomers_;
    std::uint64_t highestId_ = 0;
    /// The polarities that a particle on the device may have.
    PolaritySet possible_ = 0;
    /// Why the device cannot be trusted any more.
    mutable std::optional<std::string> fault_;

    gpu::Queue queue_;
    std::uint32_t passes_ = 1;
    gpu::ParticleBuffers sorted_;
    gpu::CellList cells_;
    std::map<Solver, std::unique_ptr<gpu::SolverStage>> solvers_;
    gpu::Discs discs_;
    gl::Buffer sums_{"pushes"};
    gl::Buffer overlaps_{"overlaps"};
    gl::Buffer gathered_{"results of several takes"};
    gpu::TileBuffer tiles_;
    gpu::WallStage wallStage_;
    gl::Buffer patches_{"patches"};
    gl::Buffer fields_{"fields", GL_DYNAMIC_DRAW};
};

} // namespace

std::unique_ptr<Engine> makeGpuEngine(const gl::ShaderSources& shaders, unsigned threads) {
    return std::make_unique<GpuEngine>(shaders, threads);
}

std::size_t mostGpuParticles() {
    return std::min(gl::Device::current().storageBlockBytes / sizeof(shared::Body), mostParticles);
}

} // namespace manafield

#include "engines/gpu/gpu_engine.hpp"

#include "engines/gpu/discs.hpp"
#include "engines/gpu/mesh.hpp"
#include "gl/device.hpp"

#include <fmt/format.h>

#include <bit>

namespace manafield {

namespace {

std::uint64_t idOf(const shared::Body& body) {
    return std::uint64_t{body.id.y} << 32U | body.id.x;
}

/// What a field costs a particle.
constexpr double pairsPerField = 2;

class GpuEngine final : public Engine {
public:
    GpuEngine(const gl::ShaderSources& shaders, unsigned threads) : queue_(shaders), mesh_(threads) {
        particles_.resize(0);
        wallTiles_.resize(0);
        wallBounds_.resize(0);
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
                     .clumpingSlack = 4,
                     .longestMeshSide = shared::longestGpuLine,
                     .mostMeshNodes = device_.storageBlockBytes / (3 * sizeof(glm::vec2)),
                     .mostCells = std::min<std::size_t>(device_.storageBlockBytes / 8, 1U << 25U)};
    }

    void load(const Torus& world, std::span<const Particle> particles) override {
        requireCapacity(particles.size());
        write(0, particles);
        newcomers_.clear();
        count_ = particles.size();
        world_ = world;
    }

    void add(std::span<const Particle> particles) override {
        requireCapacity(particles_.slots() + newcomers_.size() + particles.size());
        newcomers_.insert(newcomers_.end(), particles.begin(), particles.end());
    }

    std::vector<Particle> particles() const override {
        const auto places = particles_.places.read<Place>();
        const auto bodies = particles_.bodies.read<shared::Body>();
        std::vector<Particle> living;
        living.reserve(count_ + newcomers_.size());
        for (std::size_t slot = 0; slot < places.size(); ++slot)
            if (!shared::isDeleted(places[slot]))
                living.push_back({places[slot], bodies[slot].velocity, idOf(bodies[slot])});
        living.insert(living.end(), newcomers_.begin(), newcomers_.end());
        return living;
    }

    Places places() override {
        uploadNewcomers();
        auto copy = std::make_shared<gl::Buffer>("places to draw");
        copy->append(particles_.places);
        glFinish(); // another context may draw it
        return copy;
    }

    std::vector<Patch> patches(glm::uvec2 cells, float maxSpeed) override {
        uploadNewcomers();
        patches_.resize(std::size_t{cells.x} * cells.y * sizeof(Patch));
        patches_.clear();
        queue_.begin({}, nullptr);
        queue_.run({"patches"}, gl::groupsFor(particles_.slots(), shared::groupSize),
                   {particles_.places, particles_.bodies, patches_},
                   glm::uvec4(cells, particles_.slots(), std::bit_cast<std::uint32_t>(maxSpeed)));
        return patches_.read<Patch>();
    }

    Report step(const Rules& rules, const Plan& plan, const Request& request) override {
        uploadNewcomers();
        shared::StepConstants constants = stepConstantsOf(world_, rules, plan);
        constants.reachEnds = discs_.upload(world_, request);
        constants.sampling = request.sampled ? 1 : 0;
        constants.fields = static_cast<std::uint32_t>(request.fields.size());
        fields_.assign(fieldTermsOf(world_, request.fields));
        constants.walls = upload(request.walls);
        const std::vector<float> reaches = partnerReaches(world_, count_, rules, plan);
        constants.firstReach = reaches.empty() ? 0 : std::bit_cast<std::uint32_t>(reaches.front());
        const gpu::Results results = runToCompletion(constants, [&] {
            sortAndPush(rules, plan);
            for (const float reach : reaches)
                findPartners(reach, plan);
            queue_.runInPasses(
                {"move"}, {count_, 1, pairsPerField * constants.fields},
                {sorted_.places, sorted_.bodies, sums_, fields_, queue_.results(), wallTiles_, wallBounds_});
            queue_.endStage(Stage::move);
            discs_.run(queue_, sorted_, wideIds_);
        });
        std::swap(particles_, sorted_);
        return settle(results);
    }

    Report resolve(const Request& request) override {
        uploadNewcomers();
        runDiscs(request);
        return settle(queue_.finish());
    }

    std::vector<Census> takeInTurn(std::span<const Taker> takers) override {
        uploadNewcomers();
        const std::vector<std::vector<std::size_t>> waves = gpu::wavesOf(world_, takers);
        gathered_.resize(0);
        gathered_.reserve((waves.size() + takers.size()) * sizeof(shared::Tally));
        gathered_.reserveForReading(); // nothing may fail once particles have been taken
        for (const std::vector<std::size_t>& wave : waves) {
            Request request;
            for (const std::size_t taker : wave)
                request.takers.push_back(takers[taker]);
            runDiscs(request);
            gathered_.append(queue_.results());
        }
        const std::vector<shared::Tally> rows = gathered_.read<shared::Tally>();
        std::vector<Census> taken(takers.size());
        std::size_t row = 0;
        for (const std::vector<std::size_t>& wave : waves) {
            ++row; // its totals
            for (const std::size_t taker : wave) {
                const glm::uvec2 found = rows[row++].found;
                taken[taker] = {found.x, found.y};
                count_ -= taken[taker].total();
            }
        }
        return taken;
    }

    std::vector<Push> pushes(const Rules& rules, const Plan& plan) override {
        uploadNewcomers();
        runToCompletion(stepConstantsOf(world_, rules, plan), [&] { sortAndPush(rules, plan); });
        const auto sums = sums_.read<shared::Sums>();
        const auto bodies = sorted_.bodies.read<shared::Body>();
        std::vector<Push> pushes(count_);
        for (std::size_t slot = 0; slot < count_; ++slot)
            pushes[slot] =
                pushOf(idOf(bodies[slot]), {sums[slot].push, sums[slot].slope}, queue_.constants().motion);
        return pushes;
    }

private:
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
            wideIds_ = wideIds_ || particle.id > UINT32_MAX;
            bodies.push_back({particle.velocity, glm::uvec2(particle.id, particle.id >> 32U)});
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
    gpu::Results runToCompletion(shared::StepConstants constants, Stages stages) {
        constants.slots = static_cast<std::uint32_t>(particles_.slots());
        constants.count = static_cast<std::uint32_t>(count_);
        for (;;) {
            constants.passes = passes_;
            queue_.begin(constants, profile());
            stages();
            gpu::Results results = queue_.finish();
            const std::uint32_t most = std::min(results.totals.mostCandidates, constants.count);
            passes_ = 1 + (most + most / 8) / shared::candidatesPerPass;
            if (most <= constants.passes * shared::candidatesPerPass)
                return results;
        }
    }

    shared::WallGrid upload(const std::shared_ptr<const WallField>& walls) {
        if (walls && walls != walls_.lock()) {
            walls_.reset(); // stays so if the device has no room
            wallTiles_.assign(walls->tiles);
            wallBounds_.assign(walls->bounds);
        }
        walls_ = walls;
        return walls ? walls->grid : shared::WallGrid{};
    }

    void runDiscs(const Request& request) {
        shared::StepConstants constants{};
        constants.grid.unit = world_.unit();
        constants.count = static_cast<std::uint32_t>(particles_.slots());
        constants.reachEnds = discs_.upload(world_, request);
        constants.sampling = request.sampled ? 1 : 0;
        queue_.begin(constants, nullptr);
        discs_.run(queue_, particles_, wideIds_);
    }

    void sortAndPush(const Rules& rules, const Plan& plan) {
        cells_.sort(queue_, particles_, sorted_);
        if (plan.solver == Solver::mesh)
            mesh_.convolve(queue_, KernelRecipe::of(world_, rules, plan), plan.mixed, sorted_.places, cells_);
        sums_.resize(count_ * sizeof(shared::Sums));
        const std::uint32_t options = pairOptionsOf(rules, plan) & ~shared::fullPrecision; // a GPU's always is
        if (plan.solver == Solver::direct) {
            constexpr std::size_t window = std::size_t{shared::tilesPerPass} * shared::groupSize;
            queue_.runInPasses({"push_direct", options}, {count_, gl::groupsFor(count_, window), window},
                               {sorted_.places, sums_});
        } else {
            queue_.runInPasses({"push_listed", options}, gpu::listedPasses(queue_, count_, plan.candidates),
                               {sorted_.places, cells_.starts(), mesh_.channels(), sums_, queue_.results()});
        }
        queue_.endStage(Stage::push);
    }

    void findPartners(float reach, const Plan& plan) {
        const double neighbours = static_cast<double>(count_) * std::pow(2 * reach, 2) / world_.area();
        queue_.runInPasses({"partners"},
                           gpu::listedPasses(queue_, count_, std::max(neighbours, plan.candidates)),
                           {sorted_.places, sorted_.bodies, cells_.starts(), sums_, queue_.results()},
                           std::bit_cast<std::uint32_t>(reach));
        queue_.endStage(Stage::annihilate);
    }

    Report settle(const gpu::Results& results) {
        Report report = gpu::reportOf(results, queue_.constants().reachEnds);
        count_ -= results.totals.annihilated;
        for (const auto* list : {&report.erased, &report.taken})
            for (const Census& census : *list)
                count_ -= census.total();
        return report;
    }

    gl::Device device_ = gl::Device::current();
    std::size_t mostParticles_ = mostGpuParticles();
    Torus world_;
    gpu::ParticleBuffers particles_;
    /// Of the slots that are not deleted.
    std::size_t count_ = 0;
    /// Added, and not yet on the device. Waiting makes one upload of many, and keeps them if it has no room.
    std::vector<Particle> newcomers_;
    bool wideIds_ = false;

    gpu::Queue queue_;
    std::uint32_t passes_ = 1;
    gpu::ParticleBuffers sorted_;
    gpu::CellList cells_;
    gpu::Mesh mesh_;
    gpu::Discs discs_;
    gl::Buffer sums_{"pushes"};
    gl::Buffer gathered_{"results of several takes"};
    /// What the next two hold.
    std::weak_ptr<const WallField> walls_;
    gl::Buffer wallTiles_{"walls"};
    gl::Buffer wallBounds_{"the walls' push"};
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

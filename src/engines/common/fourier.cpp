#include "engines/common/fourier.hpp"

#include "core/random.hpp"

#include <hwy/aligned_allocator.h>
#include <hwy/cache_control.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/common/fourier.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace {

/// Rows lie too far apart for the processor to foresee the next.
constexpr uint rowsAhead = 12;

// A bundle is one line of complex numbers in each lane.

SHARED Real2 valueAt(const float* bundle, std::size_t index) {
    return {load(bundle + 2 * index * lanes), load(bundle + (2 * index + 1) * lanes)};
}

SHARED void putAt(float* bundle, std::size_t index, Real2 value) {
    store(value.x, bundle + 2 * index * lanes);
    store(value.y, bundle + (2 * index + 1) * lanes);
}

/// One pass of Stockham's algorithm: joins transforms of length `span` into ones `Radix` times as long.
template <uint Radix, bool First>
void join(const float* HWY_RESTRICT from, float* HWY_RESTRICT to, std::size_t length, std::size_t span,
          const vec2* twiddles) {
    const std::size_t stride = length / Radix;
    const std::size_t turn = stride / span;
    for (std::size_t group = 0; group < stride; group += span)
        for (std::size_t k = 0; k < (First ? 1 : span); ++k) {
            const std::size_t j = group + k;
            const auto input = [&](std::size_t r) HWY_ATTR {
                if (r >= Radix)
                    return Real2(0.0f, 0.0f);
                Real2 value = valueAt(from, j + r * stride);
                const vec2 twiddle = twiddles[k * r * turn];
                return First || r == 0 ? value : complexProduct(value, Real2(twiddle.x, twiddle.y));
            };
            std::array<Real2, 5> values{input(0), input(1), input(2), input(3), input(4)};
            butterfly(Radix, values[0], values[1], values[2], values[3], values[4]);
            for (std::size_t r = 0; r < Radix; ++r)
                putAt(to, group * Radix + k + r * span, values[r]);
        }
}

class Bundle {
public:
    Bundle(std::size_t length, const vec2* twiddles)
        : length_(length), twiddles_(twiddles), values_(hwy::AllocateAligned<float>(2 * length * lanes)),
          spare_(hwy::AllocateAligned<float>(2 * length * lanes)) {}

    float* values() { return values_.get(); }

    void transform() {
        join<4, true>(values_.get(), spare_.get(), length_, 1, twiddles_); // every length is a multiple of 16
        std::swap(values_, spare_);
        for (std::size_t span = 4; span < length_;) {
            const uint radix = radixOf(static_cast<uint>(length_ / span));
            constexpr std::array passes{join<2, false>, join<3, false>, join<4, false>, join<5, false>};
            passes[radix - 2](values_.get(), spare_.get(), length_, span, twiddles_);
            std::swap(values_, spare_);
            span *= radix;
        }
    }

private:
    std::size_t length_;
    const vec2* twiddles_;
    hwy::AlignedFreeUniquePtr<float[]> values_; // NOLINT(modernize-avoid-c-arrays): Highway's type
    hwy::AlignedFreeUniquePtr<float[]> spare_;  // NOLINT(modernize-avoid-c-arrays)
};

/// Transposes a square of lanes x lanes floats. Each round of unzipping moves one bit from column to row.
SHARED void transpose(const float* from, std::size_t fromStride, float* to, std::size_t toStride) {
    std::array<Real, lanes> rows;
    for (std::size_t i = 0; i < lanes; ++i)
        rows[i] = load(from + i * fromStride);
#if HWY_TARGET != HWY_SCALAR
    HWY_UNROLL(4)
    for (std::size_t done = 1; done < lanes; done *= 2) {
        const std::array<Real, lanes> before = rows;
        for (std::size_t i = 0; i < lanes / 2; ++i) {
            rows[i] = hn::ConcatEven(Floats(), before[2 * i + 1].v, before[2 * i].v);
            rows[lanes / 2 + i] = hn::ConcatOdd(Floats(), before[2 * i + 1].v, before[2 * i].v);
        }
    }
#endif
    for (std::size_t i = 0; i < lanes; ++i)
        store(rows[i], to + i * toStride);
}

/// Starts fetching the square that a walk down the columns will transpose a little later.
SHARED void prefetchSquare(const Spectrum& spectrum, uint x, uint y, uvec2 mesh) {
    if (y % kernelBlock != 0 || y + 2 * kernelBlock >= mesh.y)
        return;
    for (uint column = x; column < x + lanes; ++column) {
        hwy::Prefetch(&spectrum.real[kernelIndex(column, y + 2 * kernelBlock, mesh)]);
        hwy::Prefetch(&spectrum.imaginary[kernelIndex(column, y + 2 * kernelBlock, mesh)]);
    }
}

void loadRows(Bundle& bundle, const Spectrum& from, uint y, uvec2 mesh) {
    const float* real = &from.real[kernelIndex(0, y, mesh)];
    const float* imaginary = &from.imaginary[kernelIndex(0, y, mesh)];
    float* values = bundle.values();
    for (std::size_t x = 0; x < mesh.x; ++x)
        putAt(values, x, {load(real + x * kernelBlock), load(imaginary + x * kernelBlock)});
}

void storeRows(Bundle& bundle, Spectrum& to, uint y, uvec2 mesh) {
    float* real = &to.real[kernelIndex(0, y, mesh)];
    float* imaginary = &to.imaginary[kernelIndex(0, y, mesh)];
    const float* values = bundle.values();
    for (std::size_t x = 0; x < mesh.x; ++x) {
        Real2 value = valueAt(values, x);
        store(value.x, real + x * kernelBlock);
        store(value.y, imaginary + x * kernelBlock);
    }
}

} // namespace

void transformColumns(const Fourier::Job& job, const MeshRows& rows, uint begin, uint end) {
    Bundle bundle(job.mesh.y, job.columnTwiddles);
    Spectrum& to = job.channels[0];
    for (uint x = begin; x < end; x += lanes) {
        for (uint y = 0; y < job.mesh.y; ++y) {
            const std::size_t at = y * rows.stride + x;
            hwy::Prefetch(rows.real + std::min(y + 2 * rowsAhead, job.mesh.y - 1) * rows.stride + x + lanes);
            putAt(bundle.values(), y,
                  {load(rows.real + at), rows.imaginary ? load(rows.imaginary + at) : Real(0.0f)});
        }
        bundle.transform();
        for (uint y = 0; y < job.mesh.y; y += lanes) {
            const float* from = bundle.values() + 2 * lanes * y;
            prefetchSquare(to, x, y, job.mesh);
            transpose(from, 2 * lanes, &to.real[kernelIndex(x, y, job.mesh)], kernelBlock);
            transpose(from + lanes, 2 * lanes, &to.imaginary[kernelIndex(x, y, job.mesh)], kernelBlock);
        }
    }
}

void transformRows(const Fourier::Job& job, uint begin, uint end) {
    Bundle bundle(job.mesh.x, job.rowTwiddles);
    for (uint y = begin; y < end; y += lanes) {
        loadRows(bundle, job.channels[0], y, job.mesh);
        bundle.transform();
        storeRows(bundle, job.channels[0], y, job.mesh);
    }
}

/// Transforms the rows, multiplies by the kernel and transforms back, leaving each channel's parts swapped.
void filterRows(const Fourier::Job& job, KernelSpectra kernel, bool paired, uint channels, uint begin,
                uint end) {
    Bundle density(job.mesh.x, job.rowTwiddles);
    Bundle product(job.mesh.x, job.rowTwiddles);
    const std::size_t plane = kernel.size() / 3;
    for (uint y = begin; y < end; y += lanes) {
        loadRows(density, job.channels[0], y, job.mesh);
        density.transform();
        for (uint channel = 0; channel < channels; ++channel) {
            for (uint x = 0; x < job.mesh.x; ++x) {
                const float* at = &kernel[kernelIndex(x, y, job.mesh)];
                Real3 spectra(load(at), load(at + plane), load(at + 2 * plane));
                putAt(product.values(), x,
                      swapped(filtered(valueAt(density.values(), x), spectra, channel, paired)));
            }
            product.transform();
            storeRows(product, job.channels[channel], y, job.mesh);
        }
    }
}

namespace {

/// Writes what each plane feels along one bundle of columns. `Planes` is 0 unless it is known.
template <uint Planes>
void mixPlanes(const Convolution& work, std::span<const float* const> channels, uint x, uint rows) {
    const uint planes = Planes > 0 ? Planes : work.planes;
    for (uint y = 0; y < rows; ++y) {
        const auto channelAt = [&](uint channel) HWY_ATTR {
            return channels[channel] ? swapped(valueAt(channels[channel], y)) : Real2(0.0f, 0.0f);
        };
        for (uint own = 0; own < planes; ++own) {
            Real3 sums(0.0f, 0.0f, 0.0f);
            for (uint plane = 0; plane < planes; ++plane) {
                const uint first = plane / 2 * 3;
                sums = addPlane(sums, channelAt(first), channelAt(first + 1), channelAt(first + 2), plane,
                                planes, work.couplings[own * planes + plane]);
            }
            vec4* target = work.felt + own * work.planeStride + x;
            for (std::size_t node = 0; node <= lanes; node += 4)
                hwy::Prefetch(&target[std::min(y + rowsAhead, rows - 1) * work.rowStride + node]);
            hn::StoreInterleaved4(sums.x.v, sums.y.v, sums.z.v, Real(0.0f).v, Floats(),
                                  &target[y * work.rowStride].x);
        }
    }
}

} // namespace

void restoreColumns(const Fourier::Job& job, const Convolution& work, uint begin, uint end) {
    std::vector<std::pair<uint, Bundle>> bundles;
    for (uint layer = 0; layer < work.layers(); ++layer)
        for (uint channel = 0; channel < work.channelsOf(layer); ++channel)
            bundles.emplace_back(3 * layer + channel, Bundle(job.mesh.y, job.columnTwiddles));
    std::array<const float*, 3 * mostPolarities / 2> channels{};
    const auto mix = work.planes == 1 ? mixPlanes<1> : work.planes == 2 ? mixPlanes<2> : mixPlanes<0>;
    for (uint x = begin; x < end; x += lanes) {
        for (auto& [channel, bundle] : bundles) {
            const Spectrum& from = job.channels[channel];
            for (uint y = 0; y < job.mesh.y; y += lanes) {
                float* to = bundle.values() + 2 * lanes * y;
                prefetchSquare(from, x, y, job.mesh);
                transpose(&from.real[kernelIndex(x, y, job.mesh)], kernelBlock, to, 2 * lanes);
                transpose(&from.imaginary[kernelIndex(x, y, job.mesh)], kernelBlock, to + lanes, 2 * lanes);
            }
            bundle.transform();
            channels[channel] = bundle.values();
        }
        mix(work, channels, x, job.mesh.y);
    }
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manafield {

HWY_EXPORT(transformColumns);
HWY_EXPORT(transformRows);
HWY_EXPORT(filterRows);
HWY_EXPORT(restoreColumns);

std::vector<glm::vec2> twiddlesFor(std::uint32_t length) {
    std::vector<glm::vec2> twiddles(length);
    for (std::uint32_t k = 0; k < length; ++k)
        twiddles[k] = heading(-1.0 * k / length);
    return twiddles;
}

Fourier::Fourier(glm::uvec2 mesh)
    : mesh_(mesh), rowTwiddles_(twiddlesFor(mesh.x)), columnTwiddles_(twiddlesFor(mesh.y)) {}

Fourier::Job Fourier::prepare(std::size_t channels) {
    channels_.resize(std::max(channels_.size(), channels));
    for (Spectrum& channel : std::span(channels_).first(channels)) {
        channel.real.resize(std::size_t{mesh_.x} * mesh_.y);
        channel.imaginary.resize(channel.real.size());
    }
    return {mesh_, rowTwiddles_.data(), columnTwiddles_.data(), channels_.data()};
}

template <class Task>
void Fourier::forLines(const Workers& workers, std::size_t lines, Task task) const {
    constexpr std::size_t nodesPerTask = 2048;
    const std::size_t nodesPerBlock = std::size_t{mesh_.x} * mesh_.y / lines * shared::kernelBlock;
    workers.forChunks(lines, shared::kernelBlock * (1 + nodesPerTask / nodesPerBlock),
                      [&](auto begin, auto end) {
                          task(static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end));
                      });
}

const Spectrum& Fourier::transform(const Workers& workers, const MeshRows& rows) {
    const Job job = prepare(1);
    forLines(workers, mesh_.x, [&](auto... lines) {
        HWY_DYNAMIC_DISPATCH(transformColumns)(job, rows, lines...);
    });
    forLines(workers, mesh_.y, [&](auto... lines) { HWY_DYNAMIC_DISPATCH(transformRows)(job, lines...); });
    return channels_[0];
}

void Fourier::convolve(const Workers& workers, KernelSpectra kernel, const Convolution& work) {
    using shared::scalar::isPaired;
    const Job job = prepare(3 * (work.layers() - 1) + work.channelsOf(work.layers() - 1));
    forLines(workers, mesh_.x, [&](auto... lines) {
        for (std::uint32_t layer = 0; layer < work.layers(); ++layer) {
            const float* real = work.density + 2 * work.planeStride * layer;
            const MeshRows density{real, isPaired(layer, work.planes) ? real + work.planeStride : nullptr,
                                   work.rowStride};
            HWY_DYNAMIC_DISPATCH(transformColumns)(job.ofLayer(layer), density, lines...);
        }
    });
    forLines(workers, mesh_.y, [&](auto... lines) {
        for (std::uint32_t layer = 0; layer < work.layers(); ++layer) {
            HWY_DYNAMIC_DISPATCH(filterRows)
            (job.ofLayer(layer), kernel, isPaired(layer, work.planes), work.channelsOf(layer), lines...);
        }
    });
    forLines(workers, mesh_.x, [&](auto... lines) {
        HWY_DYNAMIC_DISPATCH(restoreColumns)(job, work, lines...);
    });
}

} // namespace manafield
#endif

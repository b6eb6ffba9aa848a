#include <algorithm>
#include <array>
#include <numbers>

#include "kernels/convolution.h"
#include "kernels/finish.h"
#include "kernels/gemm.h"
#include "kernels/parallel.h"
#include "kernels/scratch.h"

namespace tw::kernels {
namespace {

template <int Size>
using Vectors = std::array<Floats, Size>;

/// The three one-dimensional transforms for `Tile` outputs of a 3-tap filter.
template <int Tile>
struct Transforms;

/// Interpolates at 0, 1, -1 and infinity.
template <>
struct Transforms<2> {
  TW_INLINE static Vectors<4> weights(const Vectors<3>& g) {
    return {g[0], (g[0] + g[2] + g[1]) * 0.5F, (g[0] + g[2] - g[1]) * 0.5F, g[2]};
  }
  TW_INLINE static Vectors<4> input(const Vectors<4>& d) {
    return {d[0] - d[2], d[1] + d[2], d[2] - d[1], d[1] - d[3]};
  }
  TW_INLINE static Vectors<2> output(const Vectors<4>& m) { return {m[0] + m[1] + m[2], m[1] - m[2] - m[3]}; }
};

/// Interpolates at 0, a, -a, b, -b and infinity. With a^2 = 1/2 and b^2 = 2, the constants stay nearer to 1 than
/// with the textbook's a = 1 and b = 2, so less precision is lost.
template <>
struct Transforms<4> {
  static constexpr float kB = std::numbers::sqrt2_v<float>;
  static constexpr float kA = kB / 2;

  TW_INLINE static Floats plusTimes(Floats sum, float factor, Floats value) {
    return multiplyAdd(splat(factor), value, sum);
  }

  TW_INLINE static Vectors<6> weights(const Vectors<3>& g) {
    const Floats evenA = (g[0] + g[2] * 0.5F) / -1.5F;
    const Floats oddA = g[1] * kA / -1.5F;
    const Floats evenB = (g[0] + g[2] * 2.0F) / 6.0F;
    const Floats oddB = g[1] * kB / 6.0F;
    return {g[0], evenA + oddA, evenA - oddA, evenB + oddB, evenB - oddB, g[2]};
  }
  TW_INLINE static Vectors<6> input(const Vectors<6>& d) {
    const Floats evenA = plusTimes(d[4], -2, d[2]);
    const Floats oddA = plusTimes(d[3], -2, d[1]) * kA;
    const Floats evenB = plusTimes(d[4], -0.5F, d[2]);
    const Floats oddB = plusTimes(d[3], -0.5F, d[1]) * kB;
    return {plusTimes(d[0] + d[4], -2.5F, d[2]), evenA + oddA, evenA - oddA, evenB + oddB, evenB - oddB,
            plusTimes(d[1] + d[5], -2.5F, d[3])};
  }
  TW_INLINE static Vectors<4> output(const Vectors<6>& m) {
    const Floats evenA = m[1] + m[2];
    const Floats oddA = (m[1] - m[2]) * kA;
    const Floats evenB = m[3] + m[4];
    const Floats oddB = (m[3] - m[4]) * kB;
    return {m[0] + evenA + evenB, oddA + oddB, plusTimes(evenB + evenB, 0.5F, evenA),
            plusTimes(m[5] + oddB + oddB, 0.5F, oddA)};
  }
};

/// Applies a transform from `From` to `To` values along both axes of a square, of which `rows` result rows are wanted.
/// The loops stay rolled: one pass at a time fits the registers, and the square does not.
template <int From, int To, Vectors<To> (*Transform)(const Vectors<From>&), typename Read, typename WriteRow>
TW_INLINE void transformSquare(Index rows, Read read, WriteRow writeRow) {
  Vectors<From> halfway[To];
#pragma clang loop unroll(disable)
  for (int column = 0; column < From; ++column) {
    Vectors<From> values;
    unroll<From>([&](int row) { values[row] = read(row, column); });
    const Vectors<To> transformed = Transform(values);
    unroll<To>([&](int row) { halfway[row][column] = transformed[row]; });
  }
#pragma clang loop unroll(disable)
  for (int row = 0; row < rows; ++row) writeRow(row, Transform(halfway[row]));
}

/// Transforms a square and scatters it over planes, one for each position in the square.
template <int From, int To, Vectors<To> (*Transform)(const Vectors<From>&), typename Read>
TW_INLINE void transformToPlanes(float* planes, Index planeStride, Read read) {
  transformSquare<From, To, Transform>(To, read, [&](int row, const Vectors<To>& values) {
    unroll<To>([&](int column) { store(planes + (row * To + column) * planeStride, values[column]); });
  });
}

template <int Tile>
class Winograd {
 public:
  static constexpr int kSide = Tile + 2;
  static constexpr int kPlanes = kSide * kSide;

  static void pack(const float* weights, Index outputs, Index inputs, float* packed) {
    constexpr Index kTaps = 9;
    parallelFor(outputs / kPanelWidth, 4.0 * kPlanes * kPanelWidth * inputs, [&](Index begin, Index end, int) {
      for (Index row = begin * inputs; row < end * inputs; ++row) {
        for (Index lane = 0; lane < kPanelWidth; lane += kLanes) {
          const float* filter = weights + ((row / inputs * kPanelWidth + lane) * inputs + row % inputs) * kTaps;
          const Index next = inputs * kTaps;
          transformToPlanes<3, kSide, Transforms<Tile>::weights>(
              packed + row * kPanelWidth + lane, outputs * inputs, [&](int y, int x) {
                const float* tap = filter + y * 3 + x;
                return Floats{tap[0], tap[next], tap[2 * next], tap[3 * next]};
              });
        }
      }
    });
  }

  explicit Winograd(const Convolution& convolution)
      : convolution_(convolution),
        window_(convolution.window),
        tilesAcross_(divideUp(window_.x.output, Tile)),
        tilesDown_(divideUp(window_.y.output, Tile)),
        zeros_(1, {window_.channels}) {
    std::fill_n(zeros_.part(), window_.channels, 0.0F);
  }

  void run() const {
    const Index inputs = window_.channels;
    const Index outputs = convolution_.outputChannels;
    const Index tiles = window_.batch * tilesDown_ * tilesAcross_;
    // Small blocks keep the planes in cache. Large ones read the weights less often, which counts when those are large.
    const Index mostTiles = inputs * outputs <= 64 * Index{64} ? 20 : 60;
    const Index blockTiles = divideUp(tiles, divideUp(tiles, mostTiles));
    const Index blocks = divideUp(tiles, blockTiles);
    const int threads = blocks > 1 ? availableThreads() : 1;
    // One more cache line keeps the planes from all falling into the same cache sets.
    const Index inputPlane = blockTiles * inputs + 16;
    const Index outputPlane = blockTiles * outputs + 16;
    const Scratch<float> inputPlanes(threads, {kPlanes, inputPlane});
    const Scratch<float> outputPlanes(threads, {kPlanes, outputPlane});
    const double planeCost = static_cast<double>(blockTiles) * inputs * outputs;

    parallelFor(blocks, kPlanes * planeCost, [&](Index firstBlock, Index endBlock, int thread) {
      float* const from = inputPlanes.part(thread);
      float* const to = outputPlanes.part(thread);
      for (Index first = firstBlock * blockTiles; first < endBlock * blockTiles; first += blockTiles) {
        const Index count = std::min(blockTiles, tiles - first);
        parallelFor(count, 12.0 * kPlanes * inputs, [&](Index begin, Index end, int) {
          for (Index i = begin; i < end; ++i) transformInput(locate(first + i), from + i * inputs, inputPlane);
        });
        parallelFor(kPlanes, planeCost, [&](Index begin, Index end, int) {
          for (Index plane = begin; plane < end; ++plane) {
            multiplyPacked(
                {from + plane * inputPlane, inputs, inputs},
                {convolution_.weights + plane * inputs * outputs, inputs, plane + 1 < kPlanes ? inputs * outputs : 0},
                {to + plane * outputPlane, outputs, count, outputs});
          }
        });
        parallelFor(count, 12.0 * kPlanes * outputs, [&](Index begin, Index end, int) {
          for (Index i = begin; i < end; ++i) transformOutput(locate(first + i), to + i * outputs, outputPlane);
        });
      }
    });
  }

 private:
  /// The first output of a tile.
  struct Corner {
    Index image;
    Index row;
    Index column;
  };

  Corner locate(Index tile) const {
    return {tile / tilesAcross_ / tilesDown_, tile / tilesAcross_ % tilesDown_ * Tile, tile % tilesAcross_ * Tile};
  }

  void transformInput(Corner corner, float* planes, Index planeStride) const {
    const float* pixels[kSide][kSide];
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        pixels[y][x] = window_.pixel(convolution_.input, corner.image, window_.y.source(corner.row, y),
                                     window_.x.source(corner.column, x), zeros_.part());
      }
    }
    for (Index channel = 0, channels = window_.channels; channel < channels; channel += kLanes) {
      transformToPlanes<kSide, kSide, Transforms<Tile>::input>(
          planes + channel, planeStride, [&](int y, int x) { return load(pixels[y][x] + channel); });
    }
  }

  void transformOutput(Corner corner, const float* planes, Index planeStride) const {
    const Index channels = convolution_.outputChannels;
    const Index rows = std::min<Index>(Tile, window_.y.output - corner.row);
    const Index columns = std::min<Index>(Tile, window_.x.output - corner.column);
    const Index rowStride = window_.x.output * channels;
    const Index offset = (corner.image * window_.y.output + corner.row) * rowStride + corner.column * channels;
    const Epilogue epilogue = convolution_.epilogue.startingAt(0, offset);
    float* const output = convolution_.output + offset;
    for (Index channel = 0; channel < channels; channel += kLanes) {
      transformSquare<kSide, Tile, Transforms<Tile>::output>(
          rows, [&](int y, int x) { return load(planes + (y * kSide + x) * planeStride + channel); },
          [&](int y, const Vectors<Tile>& values) {
            Floats sums[Tile];
            unroll<Tile>([&](int x) { sums[x] = values[x]; });
            finish(sums, columns, epilogue, channel, kLanes, output,
                   [&](int x) { return y * rowStride + x * channels + channel; });
          });
    }
    for (Index y = 0; y < rows; ++y) {
      applyCurve(epilogue.curve, output + y * rowStride, output + y * rowStride, columns * channels);
    }
  }

  const Convolution& convolution_;
  const ImageWindow& window_;
  Index tilesAcross_;
  Index tilesDown_;
  Scratch<float> zeros_;
};

}  // namespace

void convolveWinograd(const Convolution& convolution, int tile) {
  tile == 2 ? Winograd<2>(convolution).run() : Winograd<4>(convolution).run();
}

void packWinograd(const float* weights, Index outputChannels, Index inputChannels, int tile, float* packed) {
  (tile == 2 ? Winograd<2>::pack : Winograd<4>::pack)(weights, outputChannels, inputChannels, packed);
}

}  // namespace tw::kernels

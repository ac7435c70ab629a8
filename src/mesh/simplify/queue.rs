//! One cell's collapses for one pass, put roughly in order of cost by a counting sort.

/// A cost's bucket is its exponent and two more bits, so costs in one differ by under a quarter.
const BUCKET_SHIFT: u32 = 21;
const BUCKETS: usize = 1 << (31 - BUCKET_SHIFT);
const INFINITE: usize = bucket(f32::INFINITY);
/// The sort tells apart this many buckets below the cutoff.
const RANKS: usize = 128;
/// Costs that are this many buckets apart differ 256 times.
const FAR_DEARER: usize = 32;
/// Order matters only between neighbours. So a queue that will be used up is sorted in runs of this
/// length, each of which works on a patch that the processor's cache can hold.
const RUN: usize = 1024;

#[inline]
const fn bucket(cost: f32) -> usize {
    (cost.to_bits() >> BUCKET_SHIFT) as usize % BUCKETS
}

/// Where the cheap collapses end, for all the cells.
#[derive(Clone, Copy, Default)]
pub struct Cutoff {
    last_bucket: usize,
    /// How many there are up to there.
    pub taken: usize,
}

impl Cutoff {
    /// All that it takes cost less than this.
    pub fn cost(self) -> f32 {
        f32::from_bits((self.last_bucket as u32 + 1) << BUCKET_SHIFT)
    }

    /// The lowest that takes more than `wanted`, or else all that are finite. Once it has taken
    /// `enough`, it stops short of those that are far dearer: the next pass may have more that are free.
    pub fn after<'a>(
        enough: usize,
        wanted: usize,
        queues: impl Iterator<Item = &'a Queue> + Clone,
    ) -> Self {
        let (mut cutoff, mut end) = (Self::default(), INFINITE);
        for last_bucket in 0..INFINITE {
            let more: usize = queues.clone().map(|queue| queue.counts[last_bucket] as usize).sum();
            if more > 0 {
                cutoff = Self { last_bucket, taken: cutoff.taken + more };
            }
            if cutoff.taken > enough {
                end = end.min(last_bucket + FAR_DEARER);
            }
            if cutoff.taken > wanted || last_bucket == end {
                break;
            }
        }
        cutoff
    }
}

pub struct Queue {
    /// The first corner and the cost of every collapse.
    corners: Vec<u32>,
    costs: Vec<f32>,
    counts: Box<[u32; BUCKETS]>,
    last_bucket: usize,
    run: usize,
    /// The corners up to the cutoff. It is empty until the first is wanted, which is on the cell's
    /// own thread.
    sorted: Vec<u32>,
    untried: usize,
}

impl Queue {
    pub fn with_capacity(collapses: usize) -> Self {
        Self {
            corners: Vec::with_capacity(collapses),
            costs: Vec::with_capacity(collapses),
            counts: Box::new([0; BUCKETS]),
            last_bucket: 0,
            run: RUN,
            sorted: Vec::new(),
            untried: 0,
        }
    }

    pub fn refill(&mut self, price: impl FnOnce(&mut Vec<u32>, &mut Vec<f32>)) {
        self.corners.clear();
        self.costs.clear();
        self.sorted.clear();
        self.counts.fill(0);
        price(&mut self.corners, &mut self.costs);
        self.costs.iter().for_each(|&cost| self.counts[bucket(cost)] += 1);
    }

    /// How many have a finite cost.
    pub fn offered(&self) -> usize {
        self.counts[..INFINITE].iter().sum::<u32>() as usize
    }

    pub fn cut(&mut self, cutoff: Cutoff, may_stop_early: bool) {
        self.last_bucket = cutoff.last_bucket;
        self.untried = self.counts[..=self.last_bucket].iter().sum::<u32>() as usize;
        self.run = if may_stop_early { usize::MAX } else { RUN };
    }

    #[inline]
    pub fn untried(&self) -> usize {
        self.untried
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
        self.untried = self.untried.checked_sub(1)?;
        if self.sorted.is_empty() {
            self.sort();
        }
        Some(self.sorted[self.sorted.len() - 1 - self.untried])
    }

    fn sort(&mut self) {
        let (corners, costs, mut kept) = (&mut self.corners[..], &mut self.costs[..], 0);
        for index in 0..corners.len() {
            let cost = costs[index];
            (corners[kept], costs[kept]) = (corners[index], cost);
            kept += usize::from(bucket(cost) <= self.last_bucket);
        }
        self.sorted.resize(kept, 0);
        let rank = |cost: f32| (self.last_bucket - bucket(cost)).min(RANKS - 1);
        let runs = corners[..kept].chunks(self.run).zip(costs[..kept].chunks(self.run));
        for ((corners, costs), sorted) in runs.zip(self.sorted.chunks_mut(self.run)) {
            let (mut places, mut end) = ([0; RANKS], 0);
            costs.iter().for_each(|&cost| places[rank(cost)] += 1);
            for place in places.iter_mut().rev() {
                end += std::mem::replace(place, end);
            }
            for (&corner, &cost) in corners.iter().zip(costs) {
                let place = &mut places[rank(cost)];
                sorted[*place] = corner;
                *place += 1;
            }
        }
    }
}

//! Where the frames go. Each is opened before any is drawn, so that a bad path costs no work.

use super::options::Target;
use super::plan::Plan;
use crate::export::{OutputFile, Video};
use crate::pictures::{Content, Folder, Shot};
use crate::render::Settings;
use crate::sound::{self, Track};
use anyhow::Result;

pub(super) enum Sink {
    Picture { content: Content, out: OutputFile, description: Option<OutputFile> },
    Video(Box<Video>, Option<Track>),
    Folder(Folder),
}

impl Sink {
    /// It comes with the numbers of the frames that it lacks.
    pub fn open(target: Target, plan: &Plan, settings: &Settings) -> Result<(Self, Vec<usize>)> {
        let (options, inputs) = (plan.options, &plan.inputs);
        let (path, content) = (&options.output, options.view[0]);
        let mut wanted = Vec::from_iter(0..plan.len());
        let sink = match target {
            Target::Picture => {
                let out = OutputFile::create(path, inputs)?;
                let beside = || OutputFile::create(&path.with_extension("json"), inputs);
                Self::Picture {
                    content,
                    out,
                    description: content.is_data().then(beside).transpose()?,
                }
            }
            Target::Video => {
                let video = Video::new(
                    OutputFile::create(path, inputs)?,
                    options.picture.size,
                    options.fps,
                )?;
                Self::Video(video.into(), (!options.mute).then(Track::default))
            }
            Target::Folder => {
                let (folder, whole) =
                    Folder::open(path, &options.view, plan.stamps(settings)?, inputs)?;
                wanted.retain(|&number| !whole[number]);
                if wanted.len() < plan.len() {
                    let (done, all) = (plan.len() - wanted.len(), plan.len());
                    eprintln!("{done} of {all} frames are in {} already", path.display());
                }
                Self::Folder(folder)
            }
        };
        Ok((sink, wanted))
    }

    pub fn write(&mut self, number: usize, shot: &Shot) -> Result<()> {
        match self {
            Self::Picture { content, out, description } => {
                shot.write(*content, out)?;
                description.iter_mut().try_for_each(|out| shot.describe(out))?;
            }
            Self::Video(video, track) => {
                video.push(shot.picture())?;
                if let Some(track) = track {
                    video
                        .push_sound(&track.up_to(&shot.take.state, shot.take.frame().listener()))?;
                }
            }
            Self::Folder(folder) => folder.write(number, shot)?,
        }
        Ok(())
    }

    pub fn finish(self, plan: &Plan) -> Result<()> {
        match self {
            Self::Picture { out, description, .. } => {
                [out].into_iter().chain(description).try_for_each(OutputFile::commit)?;
            }
            Self::Video(video, None) => video.commit(None)?,
            Self::Video(mut video, Some(track)) => {
                video.push_sound(&track.ending(plan.options.fps.recip()))?;
                video.commit(Some(sound::RATE))?;
            }
            Self::Folder(folder) => folder.finish(plan.options.picture.size.into())?,
        }
        Ok(())
    }
}

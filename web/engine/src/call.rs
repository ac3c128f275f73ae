//! One call from JavaScript: its options, read into a request, and its answer as JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tilewise::{Error, Result};
use tilewise_requests::{Context, time_limit};

use crate::Engine;
use crate::host::{Thrown, camel_case};

/// The options that have yet to be read, and the context that the general ones make.
pub struct Call<'a> {
    pub context: Context<'a>,
    options: Map<String, Value>,
}

impl Engine {
    /// Does `work` on the options in `json`, and words any error for JavaScript.
    pub(crate) fn answer<T>(
        &self,
        json: &str,
        work: impl FnOnce(Call) -> Result<T>,
    ) -> Result<T, Thrown> {
        Call::new(json, Context::new(&self.host))
            .and_then(work)
            .map_err(|error| self.host.message_of(&error))
    }
}

impl<'a> Call<'a> {
    fn new(json: &str, context: Context<'a>) -> Result<Self> {
        let options = serde_json::from_str(json).map_err(Error::input)?;
        let mut call = Self { context, options };
        call.context.seed = call.take("seed")?;
        call.context.time_limit = call.take("timeLimit")?.map(time_limit).transpose()?;
        Ok(call)
    }

    /// Reads an option that is no part of the request.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        let value = self.options.remove(name).unwrap_or_default();
        serde_json::from_value(value).map_err(|error| Error::input(format!("{name}: {error}")))
    }

    /// The same, for one that must be there.
    pub fn require<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        self.take(name)?.ok_or_else(|| Error::input(format!("{name} is missing")))
    }

    /// The options that are left, as a text that is the same for the same options.
    pub fn cache_key(&self) -> Result<String> {
        to_json(&self.options)
    }

    /// The request that the options which are left make. One that it lacks is an error.
    pub fn request<T: Default + Serialize + DeserializeOwned>(&mut self) -> Result<T> {
        let defaults = serde_json::to_value(T::default()).map_err(Error::input)?;
        let fields = self.fields_among(&defaults)?;
        let read = |fields: Map<_, _>| serde_json::from_value::<T>(fields.into());
        read(fields.clone()).map_err(|error| {
            // Serde does not say which key has the wrong value, so each is tried alone.
            let faulty =
                fields.into_iter().find(|field| read(Map::from_iter([field.clone()])).is_err());
            let name = faulty.map(|(key, _)| camel_case(&key)).unwrap_or_default();
            Error::input(format!("{name}: {error}"))
        })
    }

    /// Refuses any option that is left, for a job that has no request.
    pub fn finish(&mut self) -> Result<()> {
        self.fields_among(&Value::Null).map(drop)
    }

    /// The options, under the keys that they have in `defaults`.
    fn fields_among(&mut self, defaults: &Value) -> Result<Map<String, Value>> {
        let mut fields = Map::new();
        for (name, value) in std::mem::take(&mut self.options) {
            let mut keys = defaults.as_object().into_iter().flat_map(Map::keys);
            let Some(key) = keys.find(|key| camel_case(key) == name) else {
                return Err(Error::input(format!("there is no option {name:?}")));
            };
            fields.insert(key.clone(), value);
        }
        Ok(fields)
    }
}

pub fn to_json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer).map_err(Error::input)
}

using UnityEngine;

namespace Alife
{
    /// <summary>Between Unity's positions and the world's. Both have the same axes.</summary>
    public static class Conversions
    {
        /// <summary>A position on the first map.</summary>
        public static Place ToPlace(this Vector3 position) => new Place(position.x, position.y, position.z);

        /// <summary>A transform's position and yaw, in world space.</summary>
        public static Place ToPlace(this Transform transform)
        {
            Vector3 position = transform.position;
            return new Place(position.x, position.y, position.z, transform.eulerAngles.y);
        }

        /// <summary>Where a place is.</summary>
        public static Vector3 ToPosition(this Place place) => new Vector3((float)place.X, (float)place.Y, (float)place.Z);

        /// <summary>Which way a place faces.</summary>
        public static Quaternion ToRotation(this Place place) => Quaternion.Euler(0, (float)place.Yaw, 0);
    }
}
